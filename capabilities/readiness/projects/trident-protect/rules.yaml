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
    waives:
      generation: Its status does not record the generation.

  - kinds: AppVault.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - field: status.state
        in: [Available, available]
    waives:
      generation: Its status does not record the generation.

  - kinds: Application.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - is: Ready
    waives:
      generation: Its status does not record the generation.

  - kinds: AppMirrorRelationship.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - field: status.state
        in: [Established, Promoted, established, promoted]
      - same: [status.state, spec.desiredState]
    waives:
      generation: Its status does not record the generation.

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
      generation: Its status does not record the generation.

  - kinds: ExecHook.protect.trident.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - pausedBy: spec.enabled
        in: false
    waives:
      status: A hook never has one.
      generation: Its status does not record the generation.

  - kinds: Backup,Snapshot,ResourceBackup,ResticVolumeBackup,KopiaVolumeBackup,ExecHooksRun,BackupRestore,BackupInplaceRestore,SnapshotRestore,SnapshotInplaceRestore,ResourceRestore,ResticVolumeRestore,KopiaVolumeRestore,AutoSupportBundle.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - ends: status.state
        in: Completed
        fails: Failed
    waives:
      generation: Its status does not record the generation.

  - kinds: AppVault.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - field: status.state
        in: [Available, available]
    waives:
      generation: Its status does not record the generation.

  - kinds: Application.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - is: Ready
    waives:
      generation: Its status does not record the generation.

  - kinds: AppMirrorRelationship.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - field: status.state
        in: [Established, Promoted, established, promoted]
      - same: [status.state, spec.desiredState]
    waives:
      generation: Its status does not record the generation.

  - kinds: Schedule.astra.netapp.io
    evidence:
      level: docs
      repository: NetAppDocs/trident
      path: trident-protect
    checks:
      - pausedBy: spec.enabled
        in: false
    waives:
      status: It has none until its first run.
      generation: Its status does not record the generation.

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
      generation: Its status does not record the generation.
