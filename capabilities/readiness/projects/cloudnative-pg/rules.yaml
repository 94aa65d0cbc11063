project: CloudNativePG
rules:
  - kinds: Cluster.postgresql.cnpg.io
    evidence:
      level: controller
      repository: cloudnative-pg/cloudnative-pg
      path: pkg/resources/status/transactions.go
      commit: "a95a534dbe"
    checks:
      - pausedByAnnotation: cnpg.io/hibernation
        value: "on"
      - pausedByAnnotation: cnpg.io/reconciliationLoop
        value: disabled
      - field: status.phase
        in: Cluster in healthy state
      # Ready only repeats the phase, which stays healthy while WAL files pile up unarchived.
      - isIfPresent: [Ready, ContinuousArchiving, ConsistentSystemID]
      - counts: status.readyInstances
        wanted: spec.instances
      - sameIfSet: [status.image, spec.imageName]
      - sameIfSet: [status.currentPrimary, status.targetPrimary]
    waives:
      generation: Its status records no generation.

  - kinds: Backup.postgresql.cnpg.io
    evidence:
      level: controller
      repository: cloudnative-pg/cloudnative-pg
      path: internal/controller/backup_controller.go
      commit: "a95a534dbe"
    checks:
      - ends: status.phase
        in: completed
        fails: failed
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: ScheduledBackup.postgresql.cnpg.io
    evidence:
      level: controller
      repository: cloudnative-pg/cloudnative-pg
      path: internal/controller/scheduledbackup_controller.go
      commit: "a95a534dbe"
    checks:
      - field: status.lastCheckTime
    waives:
      generation: Its status records no generation.

  - kinds: Database,DatabaseRole,Publication,Subscription.postgresql.cnpg.io
    evidence:
      level: controller
      repository: cloudnative-pg/cloudnative-pg
      path: api/v1/database_funcs.go
      commit: "a95a534dbe"
    checks:
      - field: status.applied
        in: true

  # A Pooler counts the pods that it has, not those that are ready. It has a phase since 1.30.
  - kinds: Pooler.postgresql.cnpg.io
    evidence:
      level: controller
      repository: cloudnative-pg/cloudnative-pg
      path: internal/controller/pooler_status.go
      commit: "a95a534dbe"
    checks:
      - pausedBy: spec.pgbouncer.paused
        in: true
      - fieldIfSet: status.phase
        in: active
      - counts: status.instances
        wanted: spec.instances
    waives:
      generation: Its status records no generation.

  - kinds: ImageCatalog,ClusterImageCatalog.postgresql.cnpg.io
    evidence:
      level: controller
      repository: cloudnative-pg/cloudnative-pg
      path: api/v1/imagecatalog_types.go
      commit: "a95a534dbe"
    checks: []

  # Its status only lists the backups that were taken.
  - kinds: ObjectStore.barmancloud.cnpg.io
    evidence:
      level: controller
      repository: cloudnative-pg/plugin-barman-cloud
      path: internal/cnpgi/instance/recovery_window.go
      commit: "9967e2caab"
    checks: []
