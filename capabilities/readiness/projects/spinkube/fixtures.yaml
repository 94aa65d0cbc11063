- healthy:
    apiVersion: core.spinkube.dev/v1alpha1
    kind: SpinApp
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 2 }
    status:
      readyReplicas: 2
      conditions:
        [
          { type: Available, status: "True" },
          { type: Progressing, status: "True", reason: NewReplicaSetAvailable },
        ]
  stale:
    - why: it was scaled
      with: { spec: { replicas: 3 } }
      says: wanted 3
  broken:
    - why: it is rolling
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "True" },
                  { type: Progressing, status: "True", reason: ReplicaSetUpdated },
                ],
            },
        }
      says: ReplicaSetUpdated

- healthy:
    apiVersion: core.spinoperator.dev/v1alpha1
    kind: SpinApp
    spec: { replicas: 2 }
    status:
      readyReplicas: 2
      conditions:
        - Available=True
        - Progressing=True:NewReplicaSetAvailable
