- healthy:
    apiVersion: core.libopenstorage.org/v1
    kind: StorageCluster
    metadata: { name: main, generation: 2 }
    spec: {}
    status:
      phase: Running
      conditions:
        - { type: RuntimeState, status: Online }
        - { type: Install, status: Completed }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: its update failed
      with: { status.conditions: [{ type: Update, status: Failed }] }
      says: not completed
    - why: it is updating
      with:
        {
          status:
            {
              conditions:
                [{ type: RuntimeState, status: Online }, { type: Update, status: InProgress }],
            },
        }
      says: Update=InProgress
    - { why: it is degraded, with: { status: { phase: Degraded } }, says: Degraded }
  alsoHealthy:
    - why: it was updated
      with:
        {
          status.conditions:
            [{ type: RuntimeState, status: Online }, { type: Update, status: Completed }],
        }

- healthy:
    apiVersion: core.libopenstorage.org/v1
    kind: StorageNode
    status: { phase: Online, conditions: [{ type: NodeState, status: Online }] }

- healthy:
    apiVersion: stork.libopenstorage.org/v1alpha1
    kind: ClusterPair
    status: { schedulerStatus: Ready, storageStatus: NotProvided }

- healthy:
    apiVersion: stork.libopenstorage.org/v1alpha1
    kind: Migration
    status: { stage: Final, status: Successful }
