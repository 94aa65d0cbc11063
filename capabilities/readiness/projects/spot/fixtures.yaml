- healthy:
    apiVersion: spot.io/v1beta1
    kind: SpotDeployment
    metadata: { name: web, generation: 2 }
    spec: { replicas: 2 }
    status:
      phase: Healthy
      readyReplicas: 2
      conditions:
        - { type: Available, status: "True" }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: its spec is invalid
      with:
        {
          status:
            {
              conditions:
                [{ type: Available, status: "True" }, { type: InvalidSpec, status: "True" }],
            },
        }
      says: InvalidSpec
