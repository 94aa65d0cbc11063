project: Percona Operators
rules:
  - kinds: PerconaXtraDBCluster.pxc.percona.com
    evidence:
      level: docs
      repository: percona/percona-xtradb-cluster-operator
      path: pkg/controller/pxc/status.go
    checks:
      # A cluster in the state `error` is reconciled again. A backup or a restore is not.
      - field: status.state
        in: ready

  - kinds: PerconaXtraDBClusterBackup,PerconaXtraDBClusterRestore.pxc.percona.com
    evidence:
      level: docs
      repository: percona/percona-xtradb-cluster-operator
      path: pkg/apis/pxc/v1/pxc_prestore_types.go
    checks:
      - ends: status.state
        in: Succeeded
        fails: Failed

  - kinds: PerconaServerMongoDB.psmdb.percona.com
    evidence:
      level: docs
      repository: percona/percona-server-mongodb-operator
      path: pkg/controller/perconaservermongodb/status.go
    checks:
      - field: status.state
        in: ready

  - kinds: PerconaServerMongoDBBackup,PerconaServerMongoDBRestore.psmdb.percona.com
    evidence:
      level: docs
      repository: percona/percona-server-mongodb-operator
      path: pkg/apis/psmdb/v1/perconaservermongodbbackup_types.go
    checks:
      - ends: status.state
        in: ready
        fails: error

  - kinds: PerconaPGCluster.pgv2.percona.com
    evidence:
      level: docs
      repository: percona/percona-postgresql-operator
      path: pkg/apis/pgv2.percona.com/v2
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

  - kinds: PerconaPGBackup,PerconaPGRestore.pgv2.percona.com
    evidence:
      level: docs
      repository: percona/percona-postgresql-operator
      path: pkg/apis/pgv2.percona.com/v2
    checks:
      - ends: status.state
        in: Succeeded
        fails: Failed

  - kinds: PerconaPGUpgrade.pgv2.percona.com
    evidence:
      level: docs
      repository: percona/percona-postgresql-operator
      path: pkg/apis/pgv2.percona.com/v2
    checks:
      - is: Succeeded

  - kinds: PerconaServerMySQL.ps.percona.com
    evidence:
      level: docs
      repository: percona/percona-server-mysql-operator
      path: api
    checks:
      - field: status.state
        in: ready
      - countsIfSet: status.mysql.ready
        wanted: spec.mysql.size

  - kinds: PerconaServerMySQLBackup,PerconaServerMySQLRestore.ps.percona.com
    evidence:
      level: docs
      repository: percona/percona-server-mysql-operator
      path: api
    checks:
      - ends: status.state
        in: Succeeded
        fails: Failed
