- healthy:
    apiVersion: acid.zalan.do/v1
    kind: postgresql
    metadata: { name: shop, generation: 2 }
    spec: { numberOfInstances: 2 }
    status:
      PostgresClusterStatus: Running
  stale:
    - why: it has no status yet
      with: { status: null }
      says: is not set
  broken:
    - why: a sync failed
      with: { status: { PostgresClusterStatus: SyncFailed } }
      says: SyncFailed
