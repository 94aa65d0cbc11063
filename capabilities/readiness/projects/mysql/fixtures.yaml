- healthy:
    apiVersion: mysql.oracle.com/v2
    kind: InnoDBCluster
    metadata: { name: shop, generation: 2 }
    spec: { instances: 3 }
    status:
      cluster: { status: ONLINE, onlineInstances: 3 }
  stale:
    - why: it was scaled
      with: { spec: { instances: 5 } }
      says: wanted 5
  broken:
    - why: a member is down
      with: { status: { cluster: { status: ONLINE_PARTIAL } } }
      says: ONLINE_PARTIAL

- healthy:
    apiVersion: mysql.oracle.com/v2
    kind: MySQLBackup
    status: { status: Completed, output: shop-1 }
