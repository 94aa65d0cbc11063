project: OpenEBS
rules:
  - kinds: DiskPool.openebs.io
    evidence:
      level: docs
      repository: openebs/mayastor-control-plane
      path: k8s/operators/src/pool/diskpool/crd/v1beta2.rs
    checks:
      - field: status.pool_status
        in: Online

  - kinds: LVMVolume,LVMSnapshot.local.openebs.io
    evidence:
      level: docs
      repository: openebs/lvm-localpv
      path: pkg/apis/openebs.io/lvm/v1alpha1
    checks:
      - field: status.state
        in: Ready

  - kinds: LVMNode.local.openebs.io
    evidence:
      level: docs
      repository: openebs/lvm-localpv
      path: pkg/apis/openebs.io/lvm/v1alpha1
    checks: []

  - kinds: ZFSVolume,ZFSSnapshot.zfs.openebs.io
    evidence:
      level: docs
      repository: openebs/zfs-localpv
      path: pkg/apis/openebs.io/zfs/v1
    checks:
      - field: status.state
        in: Ready

  - kinds: ZFSNode.zfs.openebs.io
    evidence:
      level: docs
      repository: openebs/zfs-localpv
      path: pkg/apis/openebs.io/zfs/v1
    checks: []

  - kinds: CStorPoolCluster.cstor.openebs.io
    evidence:
      level: docs
      repository: openebs/api
      path: pkg/apis/cstor/v1
    checks:
      - field: status.desiredInstances
      - counts: status.healthyInstances
        wanted: status.desiredInstances

  - kinds: CStorPoolInstance.cstor.openebs.io
    evidence:
      level: docs
      repository: openebs/api
      path: pkg/apis/cstor/v1
    checks:
      - field: status.phase
        in: ONLINE

  - kinds: CStorVolume,CStorVolumeReplica.cstor.openebs.io
    evidence:
      level: docs
      repository: openebs/api
      path: pkg/apis/cstor/v1
    checks:
      - field: status.phase
        in: Healthy

  - kinds: CStorVolumePolicy.cstor.openebs.io
    evidence:
      level: docs
      repository: openebs/api
      path: pkg/apis/cstor/v1
    checks: []

  - kinds: JivaVolumePolicy.openebs.io
    evidence:
      level: docs
      repository: openebs/jiva-operator
      path: pkg/apis/openebs/v1
    checks: []

  - kinds: BlockDevice.openebs.io
    evidence:
      level: docs
      repository: openebs/node-disk-manager
      path: api/v1alpha1
    checks:
      - field: status.state
        in: Active

  - kinds: BlockDeviceClaim.openebs.io
    evidence:
      level: docs
      repository: openebs/node-disk-manager
      path: api/v1alpha1
    checks:
      - field: status.phase
        in: Bound
