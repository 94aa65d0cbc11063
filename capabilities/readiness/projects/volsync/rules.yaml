project: VolSync
rules:
  - kinds: ReplicationSource,ReplicationDestination.volsync.backube
    evidence:
      level: controller
      repository: backube/volsync
      path: internal/controller/statemachine/machine.go
      commit: "5ca54dab3f41"
    checks:
      # Synchronizing is also False between two runs.
      - reasonIs: Synchronizing
        reasons: [SyncInProgress, WaitingForSchedule, WaitingForManual, CleaningUp]
      # None of these conditions is False. Unknown passes, and so does an old stamp.
      - heldBy: Reconciled=False
      - fieldIfSet: status.latestMoverStatus.result
        in: Successful
      - when: { has: spec.trigger.manual }
        then:
          - same: [status.lastManualSync, spec.trigger.manual]
        else:
          # These movers wait for a peer, so that listening is all that they can do alone.
          - when:
              anyOf:
                - has: status.rsync.address
                - has: status.rsyncTLS.address
                - has: status.syncthing.address
            else:
              - field: status.lastSyncTime
    waives:
      condition=Synchronizing: It is False between two runs.
      generation: Its status does not record the generation.
