- healthy:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 2 }
    status:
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
