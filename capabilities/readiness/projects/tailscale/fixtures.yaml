- healthy:
    apiVersion: tailscale.com/v1alpha1
    kind: Connector
    metadata: { name: shop, generation: 2 }
    spec: { exitNode: true }
    status:
      conditions: [{ type: ConnectorReady, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no ConnectorReady condition
  broken:
    - why: the controller reports a fault
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: ConnectorReady,
                    status: "False",
                    reason: ConnectorCreationFailed,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: ConnectorCreationFailed
