- healthy:
    apiVersion: operator.tigera.io/v1
    kind: Installation
    metadata: { name: shop, generation: 2 }
    spec: { variant: Calico }
    status:
      conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready condition
  broken:
    - why: the controller reports a fault
      with:
        {
          status:
            {
              conditions:
                [{ type: Ready, status: "False", reason: PodFailure, observedGeneration: 2 }],
            },
        }
      says: PodFailure
    - why: it is rolling out
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True", observedGeneration: 2 },
                  { type: Progressing, status: "True", observedGeneration: 2 },
                ],
            },
        }
      says: Progressing

- healthy:
    apiVersion: operator.tigera.io/v1
    kind: APIServer
    metadata: { name: shop, generation: 2 }
    spec: {}
    status:
      state: Ready
      conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: not set
  broken:
    - why: it broke after it was ready
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "False", observedGeneration: 2 },
                  { type: Degraded, status: "True", reason: PodFailure, observedGeneration: 2 },
                ],
            },
        }
      says: PodFailure

- healthy:
    apiVersion: operator.tigera.io/v1
    kind: Whisker
    metadata: { name: shop, generation: 2 }
    spec: {}

- healthy:
    apiVersion: operator.tigera.io/v1
    kind: TigeraStatus
    status:
      { conditions: [Available=True:AllObjectsAvailable@2, Progressing=False@2, Degraded=False@2] }
  alsoHealthy:
    - why: it bears the generation of the Installation
      with: { metadata.generation: 1 }
