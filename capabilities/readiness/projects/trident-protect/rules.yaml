project: NetApp Trident Protect and Astra
rules:
  # Trident Protect succeeds Astra's connector, with the same kinds in a new group.
  # A run in state Error is retried.
  - kinds: Backup,Snapshot,ResourceBackup,ResticVolumeBackup,KopiaVolumeBackup,ExecHooksRun,BackupRestore,BackupInplaceRestore,SnapshotRestore,SnapshotInplaceRestore,ResourceRestore,ResticVolumeRestore,KopiaVolumeRestore,AutoSupportBundle.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - ends: status.state
        in: Completed
        fails: Failed

  - kinds: AppVault.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - field: status.state
        in: [Available, available]

  - kinds: Application.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - is: Ready

  - kinds: AppMirrorRelationship.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - field: status.state
      - same: [status.state, spec.desiredState]

  # A schedule has no status until its first run, and a hook never has one.
  - kinds: Schedule.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - pausedBy: spec.enabled
        in: false
    waives:
      status: It has none until its first run.

  - kinds: ExecHook.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - pausedBy: spec.enabled
        in: false
    waives:
      status: Its status is optional.

  - kinds: Backup,Snapshot,ResourceBackup,ResticVolumeBackup,KopiaVolumeBackup,ExecHooksRun,BackupRestore,BackupInplaceRestore,SnapshotRestore,SnapshotInplaceRestore,ResourceRestore,ResticVolumeRestore,KopiaVolumeRestore,AutoSupportBundle.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - ends: status.state
        in: Completed
        fails: Failed

  - kinds: AppVault.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - field: status.state
        in: [Available, available]

  - kinds: Application.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - is: Ready

  - kinds: AppMirrorRelationship.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - field: status.state
      - same: [status.state, spec.desiredState]

  - kinds: Schedule.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - pausedBy: spec.enabled
        in: false
    waives:
      status: Its status is optional.

  - kinds: ExecHook.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - pausedBy: spec.enabled
        in: false
      - field: spec.enabled
        in: true
    waives:
      status: A hook never has one.
