project: VolSync
rules:
  - kinds: ReplicationSource,ReplicationDestination.volsync.backube
    evidence:
      level: docs
      repository: backube/volsync
      path: controllers/statemachine/machine.go
    checks:
      # Synchronizing is also False between two runs.
      - heldBy: Synchronizing=False
        reasons: Error
      # None of these conditions is False. Unknown passes, and so does an old stamp.
      - heldBy: Reconciled=False
      - fieldNot: status.latestMoverStatus.result
        in: Failed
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
