project: MySQL Operator
rules:
  - kinds: InnoDBCluster.mysql.oracle.com
    evidence:
      level: controller
      repository: mysql/mysql-operator
      path: mysqloperator/controller/diagnose.py
      commit: "aec777a1f9"
    checks:
      - field: status.cluster.status
        in: ONLINE
      - when: { has: spec.readReplicas }
        else:
          - counts: status.cluster.onlineInstances
            wanted: spec.instances
    waives:
      generation: Its status records no generation.

  # Error is about one attempt, and the Job may make another.
  - kinds: MySQLBackup.mysql.oracle.com
    evidence:
      level: controller
      repository: mysql/mysql-operator
      path: mysqloperator/controller/backup/backup_api.py
      commit: "aec777a1f9"
    checks:
      - field: status.status
        in: Completed
    waives:
      generation: It runs once, and its status records no generation.
