- healthy:
    apiVersion: ceph.rook.io/v1
    kind: CephCluster
    metadata: { name: main, generation: 2 }
    spec: { cephVersion: { image: "ceph:v19" } }
    status:
      phase: Ready
      state: Created
      observedGeneration: 2
      ceph: { health: HEALTH_OK }
      version: { image: "ceph:v19" }
      conditions:
        - { type: Ready, status: "True", reason: ClusterCreated }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - why: its image was changed
      with: { spec: { cephVersion: { image: "ceph:v20" } } }
      says: "ceph:v20"
  broken:
    - why: the phase hides a reconcile
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Progressing, status: "True", reason: ClusterProgressing },
                ],
            },
        }
      says: Progressing=True
    - why: the phase hides a failed reconcile
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  {
                    type: Progressing,
                    status: "False",
                    reason: ClusterProgressing,
                    message: no quorum,
                  },
                ],
            },
        }
      says: no quorum
    - why: Ceph reports an error
      with:
        {
          status: { ceph: { health: HEALTH_ERR, details: { OSD_FULL: { severity: HEALTH_ERR } } } },
        }
      says: OSD_FULL
  alsoHealthy:
    - why: it is external
      with:
        {
          status:
            { phase: Connected, state: Connected, conditions: ["Connected=True:ClusterConnected"] },
        }
    - { why: Ceph only warns, with: { status: { ceph: { health: HEALTH_WARN } } } }

- healthy:
    apiVersion: ceph.rook.io/v1
    kind: CephNFS
    metadata: { name: share, generation: 2 }
    spec: { server: { active: 1 } }
    status: { phase: Ready, observedGeneration: 2 }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: its reconcile failed
      with: { status: { phase: ReconcileFailed } }
      says: ReconcileFailed

- healthy:
    apiVersion: ceph.rook.io/v1
    kind: CephBucketNotification
    metadata: { name: uploads, generation: 2 }
    spec: { topic: uploads }
    status: { phase: Ready, observedGeneration: 2 }
  broken:
    - why: its reconcile failed
      with: { status: { phase: ReconcileFailed } }
      says: ReconcileFailed

- healthy:
    apiVersion: csi.ceph.io/v1
    kind: ClientProfile
    status: { phase: Ready }
  alsoHealthy:
    - why: its operator writes no status
      with: { status: null }
