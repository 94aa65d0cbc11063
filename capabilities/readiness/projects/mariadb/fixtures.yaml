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
  broken:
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
