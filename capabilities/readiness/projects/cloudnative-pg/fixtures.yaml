- healthy:
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: { name: shop, generation: 2 }
    spec: { instances: 3, imageName: "postgresql:17.2" }
    status:
      phase: Cluster in healthy state
      readyInstances: 3
      image: "postgresql:17.2"
      currentPrimary: shop-1
      targetPrimary: shop-1
      conditions: [{ type: Ready, status: "True" }, { type: ContinuousArchiving, status: "True" }]
  stale:
    - why: its image was changed
      with: { spec: { imageName: "postgresql:17.4" } }
      says: but spec.imageName is
    - why: it was scaled
      with: { spec: { instances: 4 } }
      says: wanted 4
  broken:
    - why: archiving fails
      with:
        {
          status:
            {
              conditions:
                [{ type: Ready, status: "True" }, { type: ContinuousArchiving, status: "False" }],
            },
        }
      says: ContinuousArchiving=False
    - why: a switchover was asked for
      with: { status: { targetPrimary: shop-2 } }
      says: targetPrimary is shop-2
    - why: it hibernates
      with: { metadata: { annotations: { cnpg.io/hibernation: "on" } } }
      says: paused
  alsoHealthy:
    - why: an old backup failed
      with:
        {
          status:
            {
              conditions:
                [{ type: Ready, status: "True" }, { type: LastBackupSucceeded, status: "False" }],
            },
        }

- healthy:
    apiVersion: postgresql.cnpg.io/v1
    kind: Pooler
    metadata: { name: shop, generation: 2 }
    spec: { instances: 2 }
    status:
      instances: 2
  broken:
    - why: it is inactive
      with: { status: { phase: inactive } }
      says: phase is inactive

- healthy:
    apiVersion: postgresql.cnpg.io/v1
    kind: Backup
    metadata: { name: shop, generation: 2 }
    spec: { cluster: { name: shop } }
    status:
      phase: completed
  broken:
    - why: it failed
      with: { status: { phase: failed } }
      state: Failed
      says: phase is failed

- healthy:
    apiVersion: barmancloud.cnpg.io/v1
    kind: ObjectStore
    metadata: { name: shop, generation: 2 }
    spec: { retentionPolicy: 14d }
