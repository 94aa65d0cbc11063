- healthy:
    apiVersion: templates.gatekeeper.sh/v1
    kind: ConstraintTemplate
    metadata: { name: requiredlabels, generation: 2 }
    spec: { crd: { spec: { names: { kind: RequiredLabels } } } }
    status:
      created: true
      byPod:
        - { id: audit, observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: created is not set
  broken:
    - why: one pod cannot compile it
      with:
        {
          status:
            {
              byPod:
                [
                  { id: audit, observedGeneration: 2 },
                  { id: webhook, observedGeneration: 2, errors: [{ message: undefined function }] },
                ],
            },
        }
      says: undefined function

- healthy:
    apiVersion: constraints.gatekeeper.sh/v1beta1
    kind: RequiredLabels
    metadata: { name: owner, generation: 2 }
    spec: { enforcementAction: deny }
    status:
      byPod:
        - { id: audit, observedGeneration: 2, enforced: true }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: byPod is empty
  broken:
    - why: a pod does not enforce it
      with: { status: { byPod: [{ id: audit, observedGeneration: 2 }] } }
      says: enforced
  alsoHealthy:
    - why: other objects violate it
      with: { status: { totalViolations: 4 } }

- healthy:
    apiVersion: mutations.gatekeeper.sh/v1
    kind: Assign
    metadata: { name: pull, generation: 2 }
    spec: { location: spec.dnsPolicy }
    status:
      byPod:
        - { id: audit, observedGeneration: 2, enforced: true }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date

- healthy:
    apiVersion: config.gatekeeper.sh/v1alpha1
    kind: Config
    metadata: { name: config, generation: 2 }
    spec: { match: [{ processes: [audit] }] }
  broken:
    - why: a pod reports an error
      with:
        {
          status:
            {
              byPod:
                [{ id: audit, observedGeneration: 2, errors: [{ message: undefined function }] }],
            },
        }
      says: undefined function

- healthy:
    apiVersion: expansion.gatekeeper.sh/v1beta1
    kind: ExpansionTemplate
    status: { byPod: [{ id: audit, observedGeneration: 2 }] }

- healthy:
    apiVersion: externaldata.gatekeeper.sh/v1beta1
    kind: Provider
    status: { byPod: [{ id: audit, observedGeneration: 2, active: true }] }

- healthy:
    apiVersion: connection.gatekeeper.sh/v1alpha1
    kind: Connection
    status: { byPod: [{ id: audit, observedGeneration: 2 }] }
  broken:
    - why: its driver refuses it
      with:
        {
          status.byPod:
            [{ id: audit, observedGeneration: 2, connectionErrors: [{ message: no such driver }] }],
        }
      says: "no such driver"
    - why: it cannot publish
      with:
        {
          status.byPod:
            [
              {
                id: audit,
                observedGeneration: 2,
                publishStatuses: [{ errors: [{ message: disk full }] }],
              },
            ],
        }
      says: "disk full"
