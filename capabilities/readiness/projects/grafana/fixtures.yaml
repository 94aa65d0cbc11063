- healthy:
    apiVersion: grafana.integreatly.org/v1beta1
    kind: Grafana
    metadata: { name: main, generation: 2 }
    spec: { version: "12.1.0" }
    status:
      stage: complete
      stageStatus: success
      version: "12.1.0"
      conditions:
        - { type: GrafanaReady, status: "True", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a stage failed
      with: { status: { stage: pvc, stageStatus: failed, lastMessage: quota exceeded } }
      says: quota exceeded
  alsoHealthy:
    - why: an image overrides the version
      with: { status: { version: "11.6.0" } }

- healthy:
    apiVersion: grafana.integreatly.org/v1beta1
    kind: GrafanaAlertRuleGroup
    metadata: { name: shop, generation: 2 }
    spec: { folderRef: shop }
    status:
      conditions:
        - { type: AlertGroupSynchronized, status: "True", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Synchronized
  broken:
    - why: its folder is gone
      with:
        {
          status:
            {
              conditions:
                [
                  { type: AlertGroupSynchronized, status: "True" },
                  { type: NoMatchingFolder, status: "True" },
                ],
            },
        }
      says: NoMatchingFolder
    - why: Grafana refuses it
      with:
        {
          status:
            {
              conditions: [{ type: AlertGroupSynchronized, status: "False", reason: ApplyFailed }],
            },
        }
      says: ApplyFailed

- healthy:
    apiVersion: grafana.integreatly.org/v1beta1
    kind: GrafanaDatasource
    metadata: { name: old, generation: 2 }
    spec: { datasource: { type: loki } }
    status:
      hash: "4be1"
      uid: loki
  broken:
    - why: it matches no instance
      with: { status: { NoMatchingInstances: true } }
      says: NoMatchingInstances
    - why: Grafana refuses it
      with: { status: { lastMessage: bad request } }
      says: bad request

- healthy:
    apiVersion: grafana.integreatly.org/v1beta1
    kind: GrafanaNotificationPolicyRoute
    spec: { receiver: team }

- healthy:
    apiVersion: integreatly.org/v1alpha1
    kind: GrafanaDataSource
    status: { phase: reconciling, message: success }

- healthy:
    apiVersion: integreatly.org/v1alpha1
    kind: GrafanaDashboard
    spec: { json: "{}" }
