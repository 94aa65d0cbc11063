- healthy:
    apiVersion: kro.run/v1alpha1
    kind: ResourceGraphDefinition
    metadata: { name: shop, generation: 2 }
    status: { state: Active, conditions: [{ type: Ready, status: "True", observedGeneration: 2 }] }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: its graph is invalid
      with:
        {
          status:
            {
              state: Inactive,
              conditions: [{ type: Ready, status: "False", reason: InvalidResourceGraph }],
            },
        }
      says: "InvalidResourceGraph"

- healthy:
    apiVersion: kro.run/v1alpha1
    kind: WebApp
    metadata: { name: shop, generation: 2 }
    status: { state: ACTIVE, conditions: [{ type: Ready, status: "True", observedGeneration: 2 }] }
  broken:
    - why: it is in progress
      with: { status: { state: IN_PROGRESS } }
      says: "IN_PROGRESS"
  alsoHealthy:
    - why: an early release reports on it
      with:
        {
          status: { conditions: [{ type: InstanceSynced, status: "True", observedGeneration: 2 }] },
        }

- healthy:
    apiVersion: kro.run/v1alpha1
    kind: Shop
    status: { state: ACTIVE, conditions: [Serving=True@2, Degraded=False@2] }
  broken:
    - why: a condition of its own is False
      with: { status.conditions: [Serving=False@2] }
      says: Serving=False
    - why: its resources are not ready
      with: { status.state: IN_PROGRESS }
      says: IN_PROGRESS
