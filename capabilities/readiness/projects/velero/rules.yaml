project: Velero
rules:
  - kinds: Backup,Restore.velero.io
    evidence:
      level: controller
      repository: vmware-tanzu/velero
      path: pkg/controller/backup_finalizer_controller.go
      commit: "d30d389b56068eebd675d9953492183cb7b58a78"
    checks:
      - explained: [status.failureReason, status.validationErrors]
        checks:
          - ends: status.phase
            in: Completed
            fails: [Failed, PartiallyFailed, FailedValidation]
    waives:
      generation: It runs once, and records no generation.

  - kinds: Schedule.velero.io
    evidence:
      level: controller
      repository: vmware-tanzu/velero
      path: pkg/controller/schedule_controller.go
      commit: "d30d389b56068eebd675d9953492183cb7b58a78"
    checks:
      - explained: status.validationErrors
        checks:
          - field: status.phase
            in: Enabled
    waives:
      generation: Its controller records no generation.

  - kinds: BackupStorageLocation.velero.io
    evidence:
      level: controller
      repository: vmware-tanzu/velero
      path: pkg/controller/backup_storage_location_controller.go
      commit: "d30d389b56068eebd675d9953492183cb7b58a78"
    checks:
      - field: status.phase
        in: Available
    waives:
      generation: Its controller records no generation.

  # Its schema has a phase, which no controller sets.
  - kinds: VolumeSnapshotLocation.velero.io
    evidence:
      level: controller
      repository: vmware-tanzu/velero
      path: pkg/controller
      commit: "d30d389b56068eebd675d9953492183cb7b58a78"
    checks: []

  - kinds: BackupRepository,ResticRepository.velero.io
    evidence:
      level: controller
      repository: vmware-tanzu/velero
      path: pkg/controller/backup_repository_controller.go
      commit: "d30d389b56068eebd675d9953492183cb7b58a78"
    checks:
      - field: status.phase
        in: Ready
    waives:
      generation: Its controller records no generation.

  - kinds: PodVolumeBackup,PodVolumeRestore,DataUpload,DataDownload.velero.io
    evidence:
      level: controller
      repository: vmware-tanzu/velero
      path: pkg/controller/pod_volume_backup_controller.go
      commit: "d30d389b56068eebd675d9953492183cb7b58a78"
    checks:
      - ends: status.phase
        in: Completed
        fails: [Failed, Canceled]
    waives:
      generation: It runs once, and records no generation.

  - kinds: DeleteBackupRequest,DownloadRequest,ServerStatusRequest.velero.io
    evidence:
      level: controller
      repository: vmware-tanzu/velero
      path: pkg/controller/backup_deletion_controller.go
      commit: "d30d389b56068eebd675d9953492183cb7b58a78"
    checks:
      - field: status.phase
        in: Processed
      - named: noErrors
    waives:
      generation: It runs once, and records no generation.
