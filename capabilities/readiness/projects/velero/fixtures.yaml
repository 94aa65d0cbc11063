- healthy:
    apiVersion: velero.io/v1
    kind: Backup
    metadata: { name: shop, generation: 2 }
    spec: { includedNamespaces: [shop] }
    status: { phase: Completed, warnings: 2 }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: it is invalid
      with: { status: { phase: FailedValidation, validationErrors: [no such location] } }
      state: Failed
      says: no such location

- healthy:
    apiVersion: velero.io/v1
    kind: Schedule
    metadata: { name: daily, generation: 2 }
    spec: { schedule: "0 1 * * *" }
    status: { phase: Enabled }
  broken:
    - why: its schedule is invalid
      with: { status: { phase: FailedValidation, validationErrors: [bad cron] } }
      says: bad cron

- healthy:
    apiVersion: velero.io/v1
    kind: DeleteBackupRequest
    metadata: { name: shop, generation: 2 }
    spec: { backupName: shop }
    status: { phase: Processed }
  broken:
    - why: it was processed with errors
      with: { status: { errors: [location is read-only] } }
      state: Failed
      says: read-only

- healthy:
    apiVersion: velero.io/v1
    kind: VolumeSnapshotLocation
    metadata: { name: default, generation: 2 }
    spec: { provider: aws }

- healthy:
    apiVersion: velero.io/v1
    kind: BackupStorageLocation
    status: { phase: Available }

- healthy:
    apiVersion: velero.io/v1
    kind: BackupRepository
    status: { phase: Ready }

- healthy:
    apiVersion: velero.io/v2alpha1
    kind: DataUpload
    status: { phase: Completed }
