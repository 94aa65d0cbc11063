- healthy:
    apiVersion: mongodbcommunity.mongodb.com/v1
    kind: MongoDBCommunity
    metadata: { name: shop, generation: 2 }
    spec: { members: 3, version: 7.0.12 }
    status:
      phase: Running
      currentMongoDBMembers: 3
      version: 7.0.12
  stale:
    - why: its version was changed
      with: { spec: { version: 8.0.4 } }
      says: spec.version is 8.0.4
  broken:
    - why: a reconcile failed
      with: { status: { phase: Failed } }
      says: phase is Failed

- healthy:
    apiVersion: mongodb.com/v1
    kind: MongoDBOpsManager
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 1 }
    status:
      opsManager: { phase: Running, observedGeneration: 2 }
      applicationDatabase: { phase: Running }
      backup: { phase: Disabled }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date

- healthy:
    apiVersion: atlas.mongodb.com/v1
    kind: AtlasBackupPolicy
    metadata: { name: shop, generation: 2 }
    spec: { items: [] }
  broken:
    - why: Atlas refused it
      with: { status: { conditions: [{ type: Ready, status: "False" }] } }
      says: Ready=False
