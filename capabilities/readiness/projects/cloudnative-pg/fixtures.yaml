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
    - why: its instances hold different databases
      with: { status.conditions: [Ready=True, "ConsistentSystemID=False:Mismatch"] }
      says: ConsistentSystemID=False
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

- healthy:
    apiVersion: postgresql.cnpg.io/v1
    kind: ScheduledBackup
    spec: { schedule: "0 0 3 * * *" }
    status: { lastCheckTime: "2026-01-05T03:00:00Z" }
  broken:
    - why: its spec is refused
      with: { status.error: bad schedule }
      says: bad schedule

- healthy:
    apiVersion: postgresql.cnpg.io/v1
    kind: Database
    spec: { name: shop, owner: app }
    status: { observedGeneration: 2, applied: true }
  broken:
    - why: its owner is missing
      with: { status: { applied: false, message: no such role } }
      says: no such role
