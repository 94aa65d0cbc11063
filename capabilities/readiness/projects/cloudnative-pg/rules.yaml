project: CloudNativePG
rules:
  - kinds: Cluster.postgresql.cnpg.io
    evidence:
      level: docs
      repository: cloudnative-pg/cloudnative-pg
      path: pkg/resources/status/transactions.go
    checks:
      - pausedByAnnotation: cnpg.io/hibernation
        value: "on"
      - pausedByAnnotation: cnpg.io/reconciliationLoop
        value: disabled
      - field: status.phase
        in: Cluster in healthy state
      # Ready only repeats the phase, which stays healthy while WAL files pile up unarchived.
      - isIfPresent: [Ready, ContinuousArchiving]
      - counts: status.readyInstances
        wanted: spec.instances
      - sameIfSet: [status.image, spec.imageName]
      - sameIfSet: [status.currentPrimary, status.targetPrimary]

  - kinds: Backup.postgresql.cnpg.io
    evidence:
      level: docs
      repository: cloudnative-pg/cloudnative-pg
      path: api/v1/backup_types.go
    checks:
      - ends: status.phase
        in: completed
        fails: failed

  - kinds: ScheduledBackup.postgresql.cnpg.io
    evidence:
      level: docs
      repository: cloudnative-pg/cloudnative-pg
      path: internal/controller/scheduledbackup_controller.go
    checks:
      - field: status.lastCheckTime

  - kinds: Database,DatabaseRole,Publication,Subscription.postgresql.cnpg.io
    evidence:
      level: docs
      repository: cloudnative-pg/cloudnative-pg
      path: api/v1
    checks:
      - field: status.applied
        in: true

  # A Pooler counts the pods that it has, not those that are ready. It has a phase since 1.30.
  - kinds: Pooler.postgresql.cnpg.io
    evidence:
      level: docs
      repository: cloudnative-pg/cloudnative-pg
      path: api/v1/pooler_types.go
    checks:
      - pausedBy: spec.pgbouncer.paused
        in: true
      - fieldIfSet: status.phase
        in: active
      - counts: status.instances
        wanted: spec.instances

  - kinds: ImageCatalog,ClusterImageCatalog.postgresql.cnpg.io
    evidence:
      level: docs
      repository: cloudnative-pg/cloudnative-pg
      path: config/crd/bases
    checks: []

  # Its status only lists the backups that were taken.
  - kinds: ObjectStore.barmancloud.cnpg.io
    evidence:
      level: docs
      repository: cloudnative-pg/plugin-barman-cloud
      path: api/v1/objectstore_types.go
    checks: []
