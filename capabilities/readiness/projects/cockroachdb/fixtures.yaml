- healthy:
    apiVersion: crdb.cockroachlabs.com/v1alpha1
    kind: CrdbCluster
    metadata: { name: shop, generation: 2 }
    spec: { nodes: 3, cockroachDBVersion: v24.1.2 }
    status:
      clusterStatus: Finished
      version: v24.1.2
      conditions: [{ type: Initialized, status: "True" }]
  stale:
    - why: its version was changed
      with: { spec: { cockroachDBVersion: v24.2.0 } }
      says: v24.2.0
  broken:
    - why: it is not initialized
      with: { status: { conditions: [{ type: Initialized, status: "False" }] } }
      says: Initialized=False
    - why: a new image is being checked
      with: { status.conditions: [Initialized=True, CrdbVersionChecked=False] }
      says: CrdbVersionChecked=False
    - why: the operator is told to skip it
      with: { metadata.labels: { crdb.io/skip-reconcile: "true" } }
      says: skip-reconcile
