- healthy:
    apiVersion: nmstate.io/v1
    kind: NodeNetworkConfigurationPolicy
    metadata: { name: shop, generation: 2 }
    spec: { desiredState: {} }
    status:
      conditions: [{ type: Available, status: "True" }, { type: Degraded, status: "False" }]
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Available
  broken:
    - why: a node failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "False" },
                  { type: Degraded, status: "True", reason: FailedToConfigure },
                ],
            },
        }
      says: FailedToConfigure
    - why: it matches no node
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "False" },
                  { type: Ignored, status: "True", reason: NoMatchingNode },
                ],
            },
        }
      says: NoMatchingNode
