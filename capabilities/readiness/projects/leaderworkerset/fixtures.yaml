- healthy:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 2 }
    status:
      observedGeneration: 2
      readyReplicas: 2
      updatedReplicas: 2
      conditions: [{ type: Available, status: "True" }, { type: Progressing, status: "False" }]
  stale:
    - why: it was scaled
      with: { spec: { replicas: 3 } }
      says: wanted 3
  broken:
    - why: it is updating
      with:
        {
          status:
            {
              conditions:
                [{ type: Available, status: "True" }, { type: UpdateInProgress, status: "True" }],
            },
        }
      says: UpdateInProgress

- healthy:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    spec: { replicas: 3, rolloutStrategy: { rollingUpdateConfiguration: { partition: 2 } } }
    status:
      {
        observedGeneration: 2,
        readyReplicas: 3,
        updatedReplicas: 1,
        conditions: [Available=True, UpdateInProgress=False],
      }
  broken:
    - why: its last group is not updated
      with: { status.updatedReplicas: null }
      says: partition
    - why: it has no partition
      with: { spec.rolloutStrategy.rollingUpdateConfiguration.partition: 0 }
      says: wanted 3
