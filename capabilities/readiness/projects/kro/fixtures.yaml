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
