- healthy:
    apiVersion: volsync.backube/v1alpha1
    kind: ReplicationSource
    metadata: { name: data, generation: 2 }
    spec: { trigger: { schedule: "0 * * * *" } }
    status:
      lastSyncTime: "2025-03-01T10:00:00Z"
      conditions:
        - { type: Synchronizing, status: "False", reason: WaitingForSchedule }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: lastSyncTime }
    - why: a manual run is asked for
      with: { spec: { trigger: { manual: once } } }
      says: lastManualSync
  broken:
    - why: it has stopped for a reason that is not known
      with: { status.conditions: [Synchronizing=False:Blocked] }
      says: Blocked
    - why: its mover failed
      with: { status: { latestMoverStatus: { result: Failed } } }
      says: Failed
    - why: its reconcile fails
      with:
        {
          status:
            {
              conditions:
                [{ type: Synchronizing, status: "False", reason: Error, message: no secret }],
            },
        }
      says: no secret

- healthy:
    apiVersion: volsync.backube/v1alpha1
    kind: ReplicationDestination
    metadata: { name: data, generation: 2 }
    spec: { rsyncTLS: {} }
    status:
      rsyncTLS: { address: "192.0.2.7" }
      conditions:
        - { type: Synchronizing, status: "True", reason: SyncInProgress }
  stale:
    - { why: it has no address yet, with: { status: { rsyncTLS: null } }, says: lastSyncTime }
