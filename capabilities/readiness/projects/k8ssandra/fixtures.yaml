- healthy:
    apiVersion: k8ssandra.io/v1alpha1
    kind: K8ssandraCluster
    metadata: { name: shop, generation: 2 }
    spec: { cassandra: { datacenters: [{ metadata: { name: east }, size: 3 }] } }
    status:
      error: None
      observedGeneration: 2
      conditions: [{ type: CassandraInitialized, status: "True" }]
      datacenters:
        {
          east:
            {
              cassandra:
                {
                  observedGeneration: 1,
                  cassandraOperatorProgress: Ready,
                  conditions:
                    [{ type: Ready, status: "True" }, { type: Updating, status: "False" }],
                },
            },
        }
  stale:
    - why: a datacenter was added
      with:
        {
          spec:
            {
              cassandra:
                { datacenters: [{ metadata: { name: east } }, { metadata: { name: west } }] },
            },
        }
      says: datacenter west
  broken:
    - why: a datacenter is updating
      with:
        {
          status:
            {
              datacenters:
                {
                  east:
                    {
                      cassandra:
                        {
                          conditions:
                            [{ type: Ready, status: "True" }, { type: Updating, status: "True" }],
                        },
                    },
                },
            },
        }
      says: Updating=True
    - why: a datacenter is stopped
      with: { spec: { cassandra: { datacenters: [{ metadata: { name: east }, stopped: true }] } } }
      says: paused
    - why: a reconcile failed
      with: { status: { error: no such secret } }
      says: no such secret

- healthy:
    apiVersion: medusa.k8ssandra.io/v1alpha1
    kind: MedusaBackupJob
    metadata: { name: shop, generation: 2 }
    spec: { cassandraDatacenter: east }
    status:
      finishTime: "2025-03-01T03:10:00Z"
      finished: [east-0]
  broken:
    - why: a node failed
      with: { status: { failed: [east-1] } }
      state: Failed
      says: failed on east-1
    - why: a restore was given an unusable backup
      with: { kind: MedusaRestoreJob, status.message: the backup is incomplete }
      state: Failed
      says: the backup is incomplete

- healthy:
    apiVersion: cassandra.datastax.com/v1beta1
    kind: CassandraDatacenter
    spec: { size: 3 }
    status:
      {
        observedGeneration: 2,
        cassandraOperatorProgress: Ready,
        conditions:
          [
            Ready=True,
            Initialized=True,
            Valid=True,
            Healthy=True,
            Stopped=False,
            Updating=False,
            RequiresUpdate=False,
          ],
      }
  alsoHealthy:
    - why: an operator upgrade awaits consent
      with: { status.conditions: [Ready=True, RequiresUpdate=True] }
  broken:
    - why: it is leaving the cluster
      with: { status.conditions: [Ready=True, Decommission=True] }
      says: Decommission=True

- healthy:
    apiVersion: control.k8ssandra.io/v1alpha1
    kind: CassandraTask
    status: { succeeded: 3, conditions: [Complete=True, Running=False] }
  broken:
    - why: a pod failed
      with: { status.conditions: [Complete=True, Failed=True] }
      state: Failed
      says: Failed=True

- healthy:
    apiVersion: medusa.k8ssandra.io/v1alpha1
    kind: MedusaBackupSchedule
    status: { nextSchedule: "2025-03-02T03:00:00Z" }

- healthy:
    apiVersion: reaper.k8ssandra.io/v1alpha1
    kind: Reaper
    status: { progress: Running, conditions: [Ready=True] }

- healthy:
    apiVersion: stargate.k8ssandra.io/v1alpha1
    kind: Stargate
    spec: { size: 1 }
    status: { progress: Running, replicas: 1, readyReplicas: 1, conditions: [Ready=True] }
