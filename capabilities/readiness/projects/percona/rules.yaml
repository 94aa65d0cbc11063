project: Percona Operators
rules:
  - kinds: PerconaXtraDBCluster.pxc.percona.com
    evidence:
      level: controller
      repository: percona/percona-xtradb-cluster-operator
      path: pkg/controller/pxc/status.go
      commit: "b3b0b10a7c"
    checks:
      # A cluster in the state `error` is reconciled again. A backup or a restore is not.
      - field: status.state
        in: ready

  - kinds: PerconaXtraDBClusterBackup,PerconaXtraDBClusterRestore.pxc.percona.com
    evidence:
      level: controller
      repository: percona/percona-xtradb-cluster-operator
      path: pkg/controller/pxcbackup/controller.go
      commit: "b3b0b10a7c"
    checks:
      - ends: status.state
        in: Succeeded
        fails: Failed
    waives:
      condition=PITRReady: It is about later binary logs, not about the backup.
      generation: It runs once, and its status records no generation.

  - kinds: PerconaServerMongoDB.psmdb.percona.com
    evidence:
      level: controller
      repository: percona/percona-server-mongodb-operator
      path: pkg/controller/perconaservermongodb/status.go
      commit: "b15af50030"
    checks:
      - field: status.state
        in: ready
      # It stays ready while its pods wait to be updated.
      - isNot: pendingSmartUpdate

  - kinds: PerconaServerMongoDBBackup,PerconaServerMongoDBRestore.psmdb.percona.com
    evidence:
      level: controller
      repository: percona/percona-server-mongodb-operator
      path: pkg/controller/perconaservermongodbbackup/psmdb_backup_controller.go
      commit: "b15af50030"
    checks:
      - ends: status.state
        in: ready
        fails: error
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: PerconaPGCluster.pgv2.percona.com
    evidence:
      level: controller
      repository: percona/percona-postgresql-operator
      path: percona/controller/pgcluster/status.go
      commit: "adafb34ff1"
    checks:
      - field: status.state
        in: ready
      - when: { has: status.postgres.ready }
        then:
          - when: { has: spec.instances }
            then:
              - totals: status.postgres.ready
                of: spec.instances
                key: replicas
                unset: 1
      # False means that the volume could not be resized. The condition is removed once it is.
      - heldBy: PersistentVolumeResizing=False

  - kinds: PerconaPGBackup,PerconaPGRestore.pgv2.percona.com
    evidence:
      level: controller
      repository: percona/percona-postgresql-operator
      path: percona/controller/pgbackup/controller.go
      commit: "adafb34ff1"
    checks:
      - ends: status.state
        in: Succeeded
        fails: Failed
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: PerconaPGUpgrade.pgv2.percona.com
    evidence:
      level: controller
      repository: percona/percona-postgresql-operator
      path: percona/controller/pgupgrade/controller.go
      commit: "adafb34ff1"
    checks:
      - failsOn: Succeeded=False
        reasons: PGUpgradeFailed
      - is: Succeeded
    waives:
      generation: Its conditions are copied from a PGUpgrade, which has its own generation.

  - kinds: PerconaServerMySQL.ps.percona.com
    evidence:
      level: controller
      repository: percona/percona-server-mysql-operator
      path: pkg/controller/ps/status.go
      commit: "9adfefaaca"
    checks:
      - field: status.state
        in: ready
      - countsIfSet: status.mysql.ready
        wanted: spec.mysql.size
      - isNot: AwaitingExternalBootstrap
    waives:
      generation: Its status records no generation.

  - kinds: PerconaServerMySQLBackup.ps.percona.com
    evidence:
      level: controller
      repository: percona/percona-server-mysql-operator
      path: pkg/controller/psbackup/controller.go
      commit: "9adfefaaca"
    checks:
      - ends: status.state
        in: Succeeded
        fails: [Failed, Error]
    waives:
      generation: It runs once, and its status records no generation.

  # Unlike a backup, a restore in the state Error is tried again.
  - kinds: PerconaServerMySQLRestore.ps.percona.com
    evidence:
      level: controller
      repository: percona/percona-server-mysql-operator
      path: pkg/controller/psrestore/controller.go
      commit: "9adfefaaca"
    checks:
      - ends: status.state
        in: Succeeded
        fails: Failed
    waives:
      generation: It runs once, and its status records no generation.
