project: Longhorn
rules:
  - kinds: Volume.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2/volume.go
    checks:
      - field: status.state
        in: [attached, detached]
      # None of these conditions is False. Unknown passes, and so does an old stamp.
      - heldBy: Scheduled=False
      # The robustness of a sound volume is unknown while it is detached.
      - when: { has: status.state, in: attached }
        then:
          - field: status.robustness
            in: healthy
        else:
          - fieldNot: status.robustness
            in: faulted
          - fieldNot: spec.nodeID
      # A standby volume is restored for as long as it stands by.
      - when: { has: status.isStandby, in: true }
        else:
          - fieldNot: status.restoreRequired
            in: true
      - fieldNot: status.expansionRequired
        in: true
      - fieldNot: status.cloneStatus.state
        in: [initiated, failed]
      - sameIfSet: [status.currentImage, spec.image]
    waives:
      status.robustness: It is unknown while the volume is detached.

  - kinds: Node.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2/node.go
    checks:
      - is: Ready

  # Older releases do not say whether a setting is applied.
  - kinds: Setting.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2/setting.go
    checks:
      - fieldNot: status.applied
        in: false
    waives:
      status: Its status is optional.

  - kinds: BackupTarget.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2/backuptarget.go
    checks:
      - isNot: Unavailable
      - field: status.available
        in: true

  - kinds: Backup.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2/backup.go
    checks:
      - ends: status.state
        in: Completed
        fails: Error

  - kinds: BackingImage.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2/backingimage.go
    checks:
      - named: copiesReady

  - kinds: Snapshot.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2/snapshot.go
    checks:
      - field: status.readyToUse
        in: true

  - kinds: Engine,Replica,InstanceManager.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2
    checks:
      - when: { has: spec.desireState, in: stopped }
        then:
          - field: status.currentState
            in: stopped
        else:
          - field: status.currentState
            in: running
      - fieldNot: spec.failedAt

  - kinds: EngineImage.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2
    checks:
      - field: status.state
        in: deployed

  - kinds: ShareManager.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2
    checks:
      - field: status.state
        in: running

  - kinds: SystemBackup.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2
    checks:
      - ends: status.state
        in: Ready
        fails: Error

  - kinds: SystemRestore,BackupBackingImage.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2
    checks:
      - ends: status.state
        in: Completed
        fails: Error

  - kinds: RecurringJob.longhorn.io
    evidence:
      level: docs
      repository: longhorn/longhorn-manager
      path: k8s/pkg/apis/longhorn/v1beta2
    checks: []
