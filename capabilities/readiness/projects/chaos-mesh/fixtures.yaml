- healthy:
    apiVersion: chaos-mesh.org/v1alpha1
    kind: NetworkChaos
    metadata: { name: delay, generation: 2 }
    spec: { action: delay }
    status:
      experiment: { desiredPhase: Run, containerRecords: [{ id: shop/web, injectedCount: 1 }] }
      conditions:
        - { type: Selected, status: "True" }
        - { type: AllInjected, status: "True" }
        - { type: AllRecovered, status: "False" }
        - { type: Paused, status: "False" }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no Selected }
  broken:
    - why: it selects nothing
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Selected, status: "False" },
                  { type: AllInjected, status: "True" },
                  { type: AllRecovered, status: "True" },
                ],
            },
        }
      says: Selected=False
    - why: it ended without an injection
      with:
        {
          status:
            {
              experiment:
                { desiredPhase: Stop, containerRecords: [{ id: shop/web, injectedCount: 0 }] },
              conditions:
                [{ type: Selected, status: "True" }, { type: AllRecovered, status: "True" }],
            },
        }
      says: injectedCount is 0
  alsoHealthy:
    - why: it has run its course
      with:
        {
          status:
            {
              experiment:
                { desiredPhase: Stop, containerRecords: [{ id: shop/web, injectedCount: 1 }] },
              conditions:
                [
                  { type: Selected, status: "True" },
                  { type: AllInjected, status: "False" },
                  { type: AllRecovered, status: "True" },
                ],
            },
        }
