project: MongoDB
rules:
  - kinds: MongoDBCommunity.mongodbcommunity.mongodb.com
    evidence:
      level: docs
      repository: mongodb/mongodb-kubernetes-operator
      path: controllers/mongodb_status_options.go
    checks:
      # The phase Failed is retried.
      - field: status.phase
        in: Running
      - countsIfSet: status.currentMongoDBMembers
        wanted: spec.members

  - kinds: MongoDB,MongoDBMulti,MongoDBMultiCluster,MongoDBSearch.mongodb.com
    evidence:
      level: docs
      repository: mongodb/mongodb-kubernetes
      path: api/v1/status/phase.go
    checks:
      - field: status.phase
        in: Running

  - kinds: MongoDBUser.mongodb.com
    evidence:
      level: docs
      repository: mongodb/mongodb-kubernetes
      path: api/v1/status/phase.go
    checks:
      - field: status.phase
        in: Updated

  - kinds: MongoDBOpsManager.mongodb.com
    evidence:
      level: docs
      repository: mongodb/mongodb-kubernetes
      path: api/v1/om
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
      level: docs
      repository: mongodb/mongodb-kubernetes
      path: api/v1/role
    checks: []

  - kinds: "*.atlas.mongodb.com"
    evidence:
      level: docs
      repository: mongodb/mongodb-atlas-kubernetes
      path: api/v1
    checks:
      - is: Ready

  # These get a status only once a project or a deployment refers to them.
  - kinds: AtlasBackupPolicy,AtlasBackupSchedule,AtlasBackupCompliancePolicy,AtlasTeam.atlas.mongodb.com
    evidence:
      level: docs
      repository: mongodb/mongodb-atlas-kubernetes
      path: api/v1
    checks:
      - isIfPresent: Ready
    waives:
      status: Its status is optional.
