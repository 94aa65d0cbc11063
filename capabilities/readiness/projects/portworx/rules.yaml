project: Portworx
rules:
  - kinds: StorageCluster.core.libopenstorage.org
    evidence:
      level: controller
      repository: libopenstorage/operator
      path: drivers/storage/portworx/status.go
      commit: "303cc3735024"
    checks:
      # Older operators call the running phase Online.
      - field: status.phase
        in: [Running, Online]
      - heldBy: Install=InProgress
      - heldBy: Update=InProgress
      - cel: >-
          !has(status.conditions) ||
          status.conditions.all(c, !(c.type in ["Install", "Update"]) || c.status == "Completed")
        message: its install or update has not completed
    waives:
      condition=Install: Its status is a word of its own, such as Completed.
      condition=Update: Its status is a word of its own, such as Completed.
      generation: Its status does not record the generation.

  - kinds: StorageNode.core.libopenstorage.org
    evidence:
      level: controller
      repository: libopenstorage/operator
      path: drivers/storage/portworx/status.go
      commit: "303cc3735024"
    checks:
      - field: status.phase
        in: Online
    waives:
      generation: Its status does not record the generation.

  - kinds: ClusterPair.stork.libopenstorage.org
    evidence:
      level: controller
      repository: libopenstorage/stork
      path: pkg/migration/controllers/clusterpair.go
      commit: "9dc3204614b2"
    checks:
      - field: status.schedulerStatus
        in: Ready
      - field: status.storageStatus
        in: [Ready, NotProvided]
    waives:
      generation: Its status does not record the generation.

  - kinds: Migration,ApplicationBackup,ApplicationRestore,ApplicationClone.stork.libopenstorage.org
    evidence:
      level: controller
      repository: libopenstorage/stork
      path: pkg/migration/controllers/migration.go
      commit: "9dc3204614b2"
    checks:
      - field: status.stage
        in: Final
      - ends: status.status
        in: Successful
        fails: [Failed, PartialSuccess]
    waives:
      generation: Its status does not record the generation.

  - kinds: SchedulePolicy,NamespacedSchedulePolicy,Rule,BackupLocation.stork.libopenstorage.org
    evidence:
      level: docs
      repository: libopenstorage/stork
      path: pkg/apis/stork/v1alpha1
    checks: []
