project: MariaDB Operator
shared:
  - &server
    all:
      # Ready is also True in maintenance, while pods wait for an update, and after the init Job.
      - is: Ready
        reasons: [StatefulSetReady, RestoreComplete]
      - isIfPresent: [Updated, StorageResized, PrimarySwitched, BackupRestored]
      - countsIfSet: status.replicas
        wanted: spec.replicas
  # A Job that failed is Complete=True too. On a schedule, Complete is about the latest run.
  - &job
    all:
      - pausedBy: spec.schedule.suspend
        in: true
      - when: { has: spec.schedule.cron }
        else:
          - failsOn: Complete
            reasons: JobFailed
      # Its CronJob exists, which is all that is asked of a CronJob: the first run may be days away.
      - when: { shows: Complete=False, reasons: CronJobScheduled }
        else:
          # Old releases spell it CronJobSucess.
          - is: Complete
            reasons: [JobComplete, SnapshotComplete, CronJobSuccess, CronJobSucess]
rules:
  - kinds: "*.k8s.mariadb.com"
    evidence:
      level: controller
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/ready.go
      commit: "8970edf836"
    checks:
      - is: Ready
      # A MaxScale's status.replicas counts its ready pods.
      - countsIfSet: status.replicas
        wanted: spec.replicas
    waives:
      generation: Its status records no generation.

  - kinds: MariaDB.k8s.mariadb.com
    evidence:
      level: controller
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/ready.go
      commit: "8970edf836"
    checks:
      - *server
    waives:
      generation: Its status records no generation.

  - kinds: Backup,PhysicalBackup,Restore,SqlJob.k8s.mariadb.com
    evidence:
      level: controller
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/complete.go
      commit: "8970edf836"
    checks:
      - *job
    waives:
      generation: Its status records no generation.

  - kinds: "*.mariadb.mmontes.io"
    evidence:
      level: controller
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/ready.go
      commit: "8970edf836"
    checks:
      - is: Ready
      # A MaxScale's status.replicas counts its ready pods.
      - countsIfSet: status.replicas
        wanted: spec.replicas
    waives:
      generation: Its status records no generation.

  - kinds: MariaDB.mariadb.mmontes.io
    evidence:
      level: controller
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/ready.go
      commit: "8970edf836"
    checks:
      - *server
    waives:
      generation: Its status records no generation.

  - kinds: Backup,PhysicalBackup,Restore,SqlJob.mariadb.mmontes.io
    evidence:
      level: controller
      repository: mariadb-operator/mariadb-operator
      path: pkg/condition/complete.go
      commit: "8970edf836"
    checks:
      - *job
    waives:
      generation: Its status records no generation.

  - kinds: PointInTimeRecovery.k8s.mariadb.com
    evidence:
      level: controller
      repository: mariadb-operator/mariadb-operator
      path: pkg/binlog/archiver.go
      commit: "8970edf836"
    checks: []
