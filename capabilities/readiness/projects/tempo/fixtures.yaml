- healthy:
    apiVersion: tempo.grafana.com/v1alpha1
    kind: TempoStack
    metadata: { name: traces, generation: 2 }
    spec: { storageSize: "10Gi" }
    status:
      conditions:
        - { type: Ready, status: "True" }
        - { type: Failed, status: "False" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: pods failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "False" },
                  { type: Failed, status: "True", reason: FailedComponents },
                ],
            },
        }
      says: FailedComponents
