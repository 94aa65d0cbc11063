- healthy:
    apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: { name: shop, generation: 2 }
    spec: { pxc: { size: 3 } }
    status:
      observedGeneration: 2
      state: ready
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a reconcile failed
      with: { status: { state: error } }
      says: state is error

- healthy:
    apiVersion: pgv2.percona.com/v2
    kind: PerconaPGCluster
    metadata: { name: shop, generation: 2 }
    spec: { instances: [{ name: a, replicas: 2 }, { name: b }] }
    status:
      state: ready
      postgres: { ready: 3, size: 3 }
  stale:
    - why: it was scaled
      with: { spec: { instances: [{ name: a, replicas: 5 }] } }
      says: wanted 5

- healthy:
    apiVersion: psmdb.percona.com/v1
    kind: PerconaServerMongoDBBackup
    metadata: { name: shop, generation: 2 }
    spec: { clusterName: shop }
    status:
      state: ready
  broken:
    - why: it failed
      with: { status: { state: error, error: no bucket } }
      state: Failed
      says: no bucket
