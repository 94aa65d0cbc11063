project: MySQL Operator
rules:
  - kinds: InnoDBCluster.mysql.oracle.com
    evidence:
      level: docs
      repository: mysql/mysql-operator
      path: mysqloperator/controller/diagnose.py
    checks:
      - field: status.cluster.status
        in: ONLINE
      - when: { has: spec.readReplicas }
        else:
          - counts: status.cluster.onlineInstances
            wanted: spec.instances

  # Error is about one attempt, and the Job may make another.
  - kinds: MySQLBackup.mysql.oracle.com
    evidence:
      level: docs
      repository: mysql/mysql-operator
      path: mysqloperator/controller/backup/backup_api.py
    checks:
      - field: status.status
        in: Completed
