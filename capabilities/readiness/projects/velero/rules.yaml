project: Velero
rules:
  - kinds: Backup,Restore.velero.io
    evidence:
      level: docs
      repository: vmware-tanzu/velero
      path: pkg/apis/velero/v1/backup_types.go
    checks:
      - explained: [status.failureReason, status.validationErrors]
        checks:
          - ends: status.phase
            in: Completed
            fails: [Failed, PartiallyFailed, FailedValidation]

  - kinds: Schedule.velero.io
    evidence:
      level: docs
      repository: vmware-tanzu/velero
      path: pkg/controller/schedule_controller.go
    checks:
      - explained: status.validationErrors
        checks:
          - field: status.phase
            in: Enabled

  - kinds: BackupStorageLocation.velero.io
    evidence:
      level: docs
      repository: vmware-tanzu/velero
      path: pkg/apis/velero/v1/backupstoragelocation_types.go
    checks:
      - field: status.phase
        in: Available

  # Its schema has a phase, which no controller sets.
  - kinds: VolumeSnapshotLocation.velero.io
    evidence:
      level: docs
      repository: vmware-tanzu/velero
      path: config/crd/v1/bases
    checks: []

  - kinds: BackupRepository,ResticRepository.velero.io
    evidence:
      level: docs
      repository: vmware-tanzu/velero
      path: pkg/apis/velero/v1/backup_repository_types.go
    checks:
      - field: status.phase
        in: Ready

  - kinds: PodVolumeBackup,PodVolumeRestore,DataUpload,DataDownload.velero.io
    evidence:
      level: docs
      repository: vmware-tanzu/velero
      path: pkg/apis/velero
    checks:
      - ends: status.phase
        in: Completed
        fails: [Failed, Canceled]

  - kinds: DeleteBackupRequest,DownloadRequest,ServerStatusRequest.velero.io
    evidence:
      level: docs
      repository: vmware-tanzu/velero
      path: pkg/apis/velero/v1
    checks:
      - field: status.phase
        in: Processed
      - named: noErrors
