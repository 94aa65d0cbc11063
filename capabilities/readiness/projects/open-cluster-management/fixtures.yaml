- healthy:
    apiVersion: policy.open-cluster-management.io/v1
    kind: Policy
    metadata: { name: quota, generation: 2 }
    spec: { disabled: false }
    status:
      compliant: Compliant
      placement:
        - { placement: prod }
      status:
        - { clustername: east, compliant: Compliant }
  stale:
    - why: a new cluster has not answered
      with: { status: { status: [{ clustername: west }] } }
      says: "status.status[0]"
  broken:
    - why: it is placed nowhere
      with: { status: { compliant: null, status: null } }
      says: no cluster
    - why: it is violated
      with: { status: { compliant: NonCompliant } }
      says: NonCompliant
    - why: it is disabled
      with: { spec: { disabled: true } }
      says: paused

- healthy:
    apiVersion: policy.open-cluster-management.io/v1
    kind: ConfigurationPolicy
    metadata: { name: quota, generation: 2 }
    spec: { remediationAction: enforce }
    status:
      compliant: Compliant
      lastEvaluatedGeneration: 2
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date

- healthy:
    apiVersion: operator.open-cluster-management.io/v1
    kind: Klusterlet
    metadata: { name: klusterlet, generation: 2 }
    spec: { clusterName: east }
    status:
      conditions:
        - { type: Applied, status: "True" }
        - { type: Available, status: "True" }
        - { type: HubConnectionDegraded, status: "False" }
  broken:
    - why: it cannot reach the hub
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Applied, status: "True" },
                  { type: Available, status: "True" },
                  { type: HubConnectionDegraded, status: "True" },
                ],
            },
        }
      says: HubConnectionDegraded
