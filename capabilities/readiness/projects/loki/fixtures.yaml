- healthy:
    apiVersion: loki.grafana.com/v1
    kind: LokiStack
    metadata: { name: logs, generation: 2 }
    spec: { size: "1x.small" }
    status:
      conditions:
        - { type: Ready, status: "True", reason: ReadyComponents }
        - { type: Pending, status: "False", reason: PendingComponents }
        - { type: Warning, status: "True", reason: StorageNeedsSchemaUpdate }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: its secret is missing
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "False" },
                  { type: Degraded, status: "True", reason: MissingObjectStorageSecret },
                ],
            },
        }
      says: MissingObjectStorageSecret

- healthy:
    apiVersion: loki.grafana.com/v1
    kind: LokiStack
    status:
      {
        components: { ingester: { Ready: [logs-ingester-0], Pending: [] }, ruler: {} },
        conditions: [Ready=True:ReadyComponents],
      }
  broken:
    - why: its pods are not created yet
      with: { status.components.ingester.Ready: [] }
      says: no pods
