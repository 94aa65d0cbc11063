- healthy:
    apiVersion: numaflow.numaproj.io/v1alpha1
    kind: Pipeline
    metadata: { name: shop, generation: 2 }
    status:
      {
        observedGeneration: 2,
        phase: Running,
        conditions:
          [
            { type: Configured, status: "True" },
            { type: Deployed, status: "True" },
            { type: VerticesHealthy, status: "True" },
          ],
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: a vertex is down
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Configured, status: "True" },
                  { type: Deployed, status: "True" },
                  { type: VerticesHealthy, status: "False" },
                ],
            },
        }
      says: "VerticesHealthy"
    - why: it is paused
      with: { spec: { lifecycle: { desiredPhase: Paused } } }
      says: "paused"

- healthy:
    apiVersion: numaflow.numaproj.io/v1alpha1
    kind: MonoVertex
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 1 }
    status:
      {
        observedGeneration: 2,
        phase: Running,
        desiredReplicas: 1,
        readyReplicas: 1,
        currentHash: aaa,
        updateHash: aaa,
        conditions: [{ type: PodsHealthy, status: "True" }],
      }
  stale:
    - why: its pods are old
      with: { status: { updateHash: bbb } }
      says: "is bbb"
  alsoHealthy:
    - why: the autoscaler caps its replicas
      with: { spec: { replicas: 5, scale: { max: 1 } } }
    - why: it is scaled to zero
      with: { status: { desiredReplicas: 0, readyReplicas: null } }

- healthy:
    apiVersion: numaflow.numaproj.io/v1alpha1
    kind: InterStepBufferService
    status:
      observedGeneration: 2
      phase: Running
      conditions:
        - Configured=True
        - Deployed=True
        - ChildrenResourcesHealthy=True
