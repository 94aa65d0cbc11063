- healthy:
    apiVersion: policy.networking.k8s.io/v1alpha1
    kind: AdminNetworkPolicy
    metadata: { name: shop, generation: 2 }
    spec: { priority: 10 }
    status:
      conditions: [{ type: Ready-In-Zone-a, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: one zone failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready-In-Zone-a, status: "True" },
                  { type: Ready-In-Zone-b, status: "False", reason: SetupFailed },
                ],
            },
        }
      says: SetupFailed
  alsoHealthy:
    - why: the plugin writes no status
      with: { status: null }
