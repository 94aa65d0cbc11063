- healthy:
    apiVersion: k8ssandra.io/v1alpha1
    kind: K8ssandraCluster
    metadata: { name: shop, generation: 2 }
    spec: { cassandra: { datacenters: [{ metadata: { name: east }, size: 3 }] } }
    status:
      error: None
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
