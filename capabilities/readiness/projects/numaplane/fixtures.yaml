- healthy:
    apiVersion: numaplane.numaproj.io/v1alpha1
    kind: PipelineRollout
    metadata: { name: shop, generation: 2 }
    status:
      {
        observedGeneration: 2,
        phase: Deployed,
        conditions: [{ type: ChildResourcesHealthy, status: "True", observedGeneration: 2 }],
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: it is upgrading
      with: { status: { upgradeInProgress: Progressive } }
      says: "Progressive"
    - why: an upgrade failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: ChildResourcesHealthy, status: "True" },
                  { type: ProgressiveUpgradeSucceeded, status: "False" },
                ],
            },
        }
      says: "ProgressiveUpgradeSucceeded"
