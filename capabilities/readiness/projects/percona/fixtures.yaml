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
  alsoHealthy:
    - why: its conditions keep their history
      with: { status.conditions: [initializing=True, error=True, ready=True] }

- healthy:
    apiVersion: pgv2.percona.com/v2
    kind: PerconaPGCluster
    metadata: { name: shop, generation: 2 }
    spec: { instances: [{ name: a, replicas: 2 }, { name: b }] }
    status:
      observedGeneration: 2
      state: ready
      postgres: { ready: 3, size: 3 }
  stale:
    - why: it was scaled
      with: { spec: { instances: [{ name: a, replicas: 5 }] } }
      says: wanted 5
  broken:
    - why: its volume cannot grow
      with: { status.conditions: ["PersistentVolumeResizing=False:Forbidden"] }
      says: Forbidden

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

- healthy:
    apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBClusterBackup
    status: { state: Succeeded }
  alsoHealthy:
    - why: later binary logs have a gap
      with: { status.conditions: [PITRReady=False] }

- healthy:
    apiVersion: psmdb.percona.com/v1
    kind: PerconaServerMongoDB
    status:
      {
        observedGeneration: 2,
        state: ready,
        ready: 3,
        size: 3,
        conditions: [initializing=True, ready=True, PBMReady=True],
      }
  broken:
    - why: its pods wait for an update
      with: { status.conditions: [ready=True, pendingSmartUpdate=True] }
      says: pendingSmartUpdate

- healthy:
    apiVersion: pgv2.percona.com/v2
    kind: PerconaPGBackup
    status: { state: Succeeded }

- healthy:
    apiVersion: pgv2.percona.com/v2
    kind: PerconaPGUpgrade
    status: { conditions: [Progressing=False, "Succeeded=True:PGUpgradeSucceeded"] }
  broken:
    - why: it failed
      with: { status.conditions: ["Succeeded=False:PGUpgradeFailed"] }
      state: Failed
      says: PGUpgradeFailed

- healthy:
    apiVersion: ps.percona.com/v1
    kind: PerconaServerMySQL
    spec: { mysql: { size: 3 } }
    status:
      {
        state: ready,
        mysql: { ready: 3, size: 3, state: ready },
        conditions: [Initializing=False, Ready=True],
      }

- healthy:
    apiVersion: ps.percona.com/v1
    kind: PerconaServerMySQLBackup
    status: { state: Succeeded }
  broken:
    - why: it could not start
      with: { status.state: Error }
      state: Failed
      says: state is Error

- healthy:
    apiVersion: ps.percona.com/v1
    kind: PerconaServerMySQLRestore
    status: { state: Succeeded }
  broken:
    - why: an attempt could not start
      with: { status.state: Error }
      says: state is Error
