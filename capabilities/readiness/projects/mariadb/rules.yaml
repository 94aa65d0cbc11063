project: MariaDB Operator
rules:
  - kinds: "*.k8s.mariadb.com"
    evidence:
      level: docs
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/ready.go
    checks:
      - is: Ready

  - kinds: MariaDB.k8s.mariadb.com
    evidence:
      level: docs
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/ready.go
    checks:
      - is: Ready
      # Ready is also True while pods wait for an update, and when only the init Job has run.
      - heldBy: Ready
        reasons: [PendingUpdate, Initializing]
      - isIfPresent: [Updated, StorageResized]
      - countsIfSet: status.replicas
        wanted: spec.replicas

  # A Job that failed is Complete=True too. On a schedule, Complete is about the latest run.
  - kinds: Backup,PhysicalBackup,Restore,SqlJob.k8s.mariadb.com
    evidence:
      level: docs
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/complete.go
    checks:
      - pausedBy: spec.schedule.suspend
        in: true
      - when: { has: spec.schedule.cron }
        then:
          - heldBy: Complete
            reasons: JobFailed
        else:
          - failsOn: Complete
            reasons: JobFailed
      - is: Complete

  - kinds: "*.mariadb.mmontes.io"
    evidence:
      level: docs
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/ready.go
    checks:
      - is: Ready

  - kinds: MariaDB.mariadb.mmontes.io
    evidence:
      level: docs
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/ready.go
    checks:
      - is: Ready
      - heldBy: Ready
        reasons: [PendingUpdate, Initializing]
      - isIfPresent: [Updated, StorageResized]
      - countsIfSet: status.replicas
        wanted: spec.replicas

  - kinds: Backup,PhysicalBackup,Restore,SqlJob.mariadb.mmontes.io
    evidence:
      level: docs
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/complete.go
    checks:
      - pausedBy: spec.schedule.suspend
        in: true
      - when: { has: spec.schedule.cron }
        then:
          - heldBy: Complete
            reasons: JobFailed
        else:
          - failsOn: Complete
            reasons: JobFailed
      - is: Complete

  - kinds: PointInTimeRecovery.k8s.mariadb.com
    evidence:
      level: docs
      repository: mariadb-operator/mariadb-operator
      path: api/v1alpha1
    checks: []
