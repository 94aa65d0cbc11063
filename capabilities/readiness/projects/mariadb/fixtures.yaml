- healthy:
    apiVersion: k8s.mariadb.com/v1alpha1
    kind: MariaDB
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 3 }
    status:
      replicas: 3
      conditions:
        [
          { type: Ready, status: "True", reason: StatefulSetReady },
          { type: Updated, status: "True" },
        ]
  stale:
    - why: it was scaled
      with: { spec: { replicas: 5 } }
      says: wanted 5
  broken:
    - why: it is in maintenance
      with: { status.conditions: ["Ready=True:Maintenance"] }
      says: Maintenance
    - why: its pods wait for an update
      with: { status: { conditions: [{ type: Ready, status: "True", reason: PendingUpdate }] } }
      says: PendingUpdate

- healthy:
    apiVersion: mariadb.mmontes.io/v1alpha1
    kind: Backup
    metadata: { name: shop, generation: 2 }
    spec: { mariaDbRef: { name: shop } }
    status:
      conditions: [{ type: Complete, status: "True", reason: JobComplete }]
  alsoHealthy:
    - why: its first run is not due yet
      with:
        spec.schedule: { cron: "0 3 * * *" }
        status.conditions: ["Complete=False:CronJobScheduled"]
  broken:
    - why: its latest run failed
      with:
        spec.schedule: { cron: "0 3 * * *" }
        status.conditions: ["Complete=False:CronJobFailed"]
      says: CronJobFailed
    - why: its Job failed
      with: { status: { conditions: [{ type: Complete, status: "True", reason: JobFailed }] } }
      state: Failed
      says: JobFailed
    - why: one scheduled run failed
      with:
        {
          spec: { schedule: { cron: "0 3 * * *" } },
          status: { conditions: [{ type: Complete, status: "True", reason: JobFailed }] },
        }
      says: JobFailed

- healthy:
    apiVersion: k8s.mariadb.com/v1alpha1
    kind: MaxScale
    spec: { replicas: 2 }
    status: { replicas: 2, conditions: ["Ready=True:MaxScaleReady"] }
  stale:
    - why: it was scaled
      with: { spec.replicas: 3 }
      says: wanted 3

- healthy:
    apiVersion: k8s.mariadb.com/v1alpha1
    kind: PhysicalBackup
    status: { conditions: ["Complete=True:SnapshotComplete"] }

- healthy:
    apiVersion: mariadb.mmontes.io/v1alpha1
    kind: User
    status: { conditions: ["Ready=True:Created"] }

- healthy:
    apiVersion: mariadb.mmontes.io/v1alpha1
    kind: MariaDB
    status: { conditions: ["Ready=True:StatefulSetReady"] }
