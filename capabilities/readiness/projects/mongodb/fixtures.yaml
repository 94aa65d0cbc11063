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
    status: { observedGeneration: 2, conditions: [], backupScheduleIDs: [shop/nightly] }
  broken:
    - why: Atlas refused it
      with: { status: { conditions: [{ type: Ready, status: "False" }] } }
      says: Ready=False
  alsoHealthy:
    - why: nothing uses it
      with: { status: null }

- healthy:
    apiVersion: mongodb.com/v1
    kind: MongoDB
    spec: { version: 8.0.4, members: 3 }
    status: { observedGeneration: 2, phase: Running, version: 8.0.4, members: 3 }

- healthy:
    apiVersion: mongodb.com/v1
    kind: MongoDBUser
    status: { observedGeneration: 2, phase: Updated }

- healthy:
    apiVersion: atlas.mongodb.com/v1
    kind: AtlasTeam
    status: { observedGeneration: 2, conditions: [Ready=True] }
  broken:
    - why: no project refers to it
      with: { status.conditions: [Ready=True, TeamUnmanaged=True] }
      says: TeamUnmanaged
    - why: it is not in Atlas yet
      with: { status: null }
      says: no Ready
