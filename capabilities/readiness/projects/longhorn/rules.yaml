project: Longhorn
rules:
  - kinds: Volume.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/volume_controller.go
      commit: "5ddaa369fa"
    checks:
      - field: status.state
        in: [attached, detached]
      - isIfPresent: Scheduled
      - isNot: [WaitForBackingImage, BackingImageIncompatible]
      # The robustness of a sound volume is unknown while it is detached.
      - when: { has: status.state, in: attached }
        then:
          - field: status.robustness
            in: healthy
        else:
          - fieldIfSet: status.robustness
            in: [unknown, healthy]
          - fieldNot: spec.nodeID
      # A standby volume is restored for as long as it stands by.
      - when: { has: status.isStandby, in: true }
        else:
          - fieldNot: status.restoreRequired
            in: true
      - fieldNot: status.expansionRequired
        in: true
      - fieldIfSet: status.cloneStatus.state
        in: completed
      - sameIfSet: [status.currentImage, spec.image]
    waives:
      generation: Its status records no generation.

  - kinds: Node.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/node_controller.go
      commit: "5ddaa369fa"
    checks:
      - is: Ready
      # Ready is about the node, whatever the state of its disks.
      - eachValue: status.diskStatus
        checks:
          - isIfPresent: Ready
    waives:
      generation: Its status records no generation.

  - kinds: Setting.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/setting_controller.go
      commit: "5ddaa369fa"
    checks:
      - field: status.applied
        in: true
    waives:
      generation: Its status records no generation.

  - kinds: BackupTarget.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/backup_target_controller.go
      commit: "5ddaa369fa"
    checks:
      - isNot: Unavailable
      - field: status.available
        in: true
    waives:
      generation: Its status records no generation.

  - kinds: Backup.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/backup_controller.go
      commit: "5ddaa369fa"
    checks:
      - ends: status.state
        in: Completed
        fails: Error
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: BackingImage.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/backing_image_controller.go
      commit: "5ddaa369fa"
    checks:
      - cel: size(status.diskFileStatusMap) > 0
        message: no disk has a copy yet
      - eachValue: status.diskFileStatusMap
        checks:
          - field: status.state
            in: ready
    waives:
      generation: Its status records no generation.

  - kinds: Snapshot.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/snapshot_controller.go
      commit: "5ddaa369fa"
    checks:
      - field: status.readyToUse
        in: true
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: Engine,Replica,InstanceManager.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/instance_handler.go
      commit: "5ddaa369fa"
    checks:
      - when: { has: spec.desireState, in: stopped }
        then:
          - field: status.currentState
            in: stopped
        else:
          - field: status.currentState
            in: running
      - fieldNot: spec.failedAt
    waives:
      generation: Its status records no generation.

  - kinds: EngineImage.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/engine_image_controller.go
      commit: "5ddaa369fa"
    checks:
      - field: status.state
        in: deployed
      - fieldNot: status.incompatible
        in: true
    waives:
      generation: Its status records no generation.

  - kinds: ShareManager.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/share_manager_controller.go
      commit: "5ddaa369fa"
    checks:
      - field: status.state
        in: running
    waives:
      generation: Its status records no generation.

  - kinds: SystemBackup.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/system_backup_controller.go
      commit: "5ddaa369fa"
    checks:
      - ends: status.state
        in: Ready
        fails: Error
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: SystemRestore,BackupBackingImage.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/system_rollout_controller.go
      commit: "5ddaa369fa"
    checks:
      - ends: status.state
        in: Completed
        fails: Error
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: RecurringJob.longhorn.io
    evidence:
      level: controller
      repository: longhorn/longhorn-manager
      path: controller/recurring_job_controller.go
      commit: "5ddaa369fa"
    checks: []
