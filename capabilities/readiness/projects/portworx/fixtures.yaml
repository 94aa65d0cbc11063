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
