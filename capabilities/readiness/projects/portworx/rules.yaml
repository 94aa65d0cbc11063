project: Portworx
rules:
  - kinds: StorageCluster.core.libopenstorage.org
    evidence:
      level: docs
      repository: libopenstorage/operator
      path: pkg/apis/core/v1/storagecluster.go
    checks:
      # Older operators call the running phase Online.
      - field: status.phase
        in: [Running, Online]
      - heldBy: Install=InProgress
      - heldBy: Update=InProgress
    waives:
      condition=Install: Its status is a word of its own, such as Completed.

  - kinds: StorageNode.core.libopenstorage.org
    evidence:
      level: docs
      repository: libopenstorage/operator
      path: pkg/apis/core/v1/storagenode.go
    checks:
      - field: status.phase
        in: Online

  - kinds: ClusterPair.stork.libopenstorage.org
    evidence:
      level: docs
      repository: libopenstorage/stork
      path: pkg/apis/stork/v1alpha1
    checks:
      - field: status.schedulerStatus
        in: Ready
      - field: status.storageStatus
        in: [Ready, NotProvided]

  - kinds: Migration,ApplicationBackup,ApplicationRestore,ApplicationClone.stork.libopenstorage.org
    evidence:
      level: docs
      repository: libopenstorage/stork
      path: pkg/apis/stork/v1alpha1
    checks:
      - field: status.stage
        in: Final
      - ends: status.status
        in: Successful
        fails: [Failed, PartialSuccess]

  - kinds: SchedulePolicy,NamespacedSchedulePolicy,Rule,BackupLocation.stork.libopenstorage.org
    evidence:
      level: docs
      repository: libopenstorage/stork
      path: pkg/apis/stork/v1alpha1
    checks: []
