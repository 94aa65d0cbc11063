project: MongoDB
rules:
  - kinds: MongoDBCommunity.mongodbcommunity.mongodb.com
    evidence:
      level: controller
      repository: mongodb/mongodb-kubernetes
      path: mongodb-community-operator/controllers/replica_set_controller.go
      commit: "67a92993fe"
    checks:
      # The phase Failed is retried.
      - field: status.phase
        in: Running
      - countsIfSet: status.currentMongoDBMembers
        wanted: spec.members
    waives:
      generation: Its status records no generation.

  - kinds: MongoDB,MongoDBMulti,MongoDBMultiCluster,MongoDBSearch.mongodb.com
    evidence:
      level: controller
      repository: mongodb/mongodb-kubernetes
      path: controllers/operator/workflow
      commit: "67a92993fe"
    checks:
      - field: status.phase
        in: Running

  - kinds: MongoDBUser.mongodb.com
    evidence:
      level: controller
      repository: mongodb/mongodb-kubernetes
      path: api/mongodb/v1/user/mongodbuser_types.go
      commit: "67a92993fe"
    checks:
      - field: status.phase
        in: Updated

  - kinds: MongoDBOpsManager.mongodb.com
    evidence:
      level: controller
      repository: mongodb/mongodb-kubernetes
      path: api/mongodb/v1/om/opsmanager_types.go
      commit: "67a92993fe"
    stamps:
      - observedAt: status.opsManager.observedGeneration
    checks:
      - field: status.applicationDatabase.phase
        in: Running
      - field: status.opsManager.phase
        in: Running
      - fieldIfSet: status.backup.phase
        in: [Running, Disabled]

  - kinds: ClusterMongoDBRole.mongodb.com
    evidence:
      level: controller
      repository: mongodb/mongodb-kubernetes
      path: api/mongodb/v1/role
      commit: "67a92993fe"
    checks: []

  - kinds: "*.atlas.mongodb.com"
    evidence:
      level: controller
      repository: mongodb/mongodb-atlas-kubernetes
      path: internal/controller
      commit: "3fb4fa5d93"
    checks:
      - is: Ready
      # A team that no project refers to is Ready, but is not kept in Atlas.
      - isNot: TeamUnmanaged

  - kinds: AtlasBackupPolicy,AtlasBackupSchedule.atlas.mongodb.com
    evidence:
      level: controller
      repository: mongodb/mongodb-atlas-kubernetes
      path: internal/controller/atlasdeployment/backup.go
      commit: "3fb4fa5d93"
    checks:
      - isIfPresent: Ready
    waives:
      status: It has no controller. A deployment that uses it writes its status, and reports the outcome.
