project: OpenEBS
rules:
  - kinds: DiskPool.openebs.io
    evidence:
      level: controller
      repository: openebs/mayastor-control-plane
      path: k8s/operators/src/pool/context.rs
      commit: "c02e0cb7798e"
    checks:
      - field: status.pool_status
        in: Online
      - fieldIfSet: status.cr_state
        in: Created
    waives:
      generation: Its status does not record the generation.

  - kinds: LVMVolume,LVMSnapshot.local.openebs.io
    evidence:
      level: controller
      repository: openebs/lvm-localpv
      path: pkg/mgmt/volume/volume.go
      commit: "f3276f4cb264"
    checks:
      - ends: status.state
        in: Ready
        fails: Failed
    waives:
      generation: Its status does not record the generation.

  - kinds: LVMNode.local.openebs.io
    evidence:
      level: controller
      repository: openebs/lvm-localpv
      path: pkg/mgmt/lvmnode/lvmnode.go
      commit: "f3276f4cb264"
    checks: []

  - kinds: ZFSVolume,ZFSSnapshot.zfs.openebs.io
    evidence:
      level: controller
      repository: openebs/zfs-localpv
      path: pkg/mgmt/volume/volume.go
      commit: "d52f9a9a5731"
    checks:
      - field: status.state
        in: Ready
    waives:
      generation: Its status does not record the generation.

  - kinds: ZFSNode.zfs.openebs.io
    evidence:
      level: controller
      repository: openebs/zfs-localpv
      path: pkg/mgmt/zfsnode/zfsnode.go
      commit: "d52f9a9a5731"
    checks: []

  - kinds: CStorPoolCluster.cstor.openebs.io
    evidence:
      level: controller
      repository: openebs/cstor-operators
      path: pkg/controllers/cspc-controller/status.go
      commit: "89831642009b"
    checks:
      - field: status.desiredInstances
      - counts: status.healthyInstances
        wanted: status.desiredInstances
    waives:
      generation: Its status does not record the generation.

  - kinds: CStorPoolInstance.cstor.openebs.io
    evidence:
      level: docs
      repository: openebs/api
      path: pkg/apis/cstor/v1
    checks:
      - field: status.phase
        in: ONLINE
    waives:
      generation: Its status does not record the generation.

  - kinds: CStorVolume,CStorVolumeReplica.cstor.openebs.io
    evidence:
      level: controller
      repository: openebs/cstor-operators
      path: pkg/controllers/volume-mgmt/handler.go
      commit: "89831642009b"
    checks:
      - field: status.phase
        in: Healthy
    waives:
      generation: Its status does not record the generation.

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
    waives:
      generation: Its status does not record the generation.

  - kinds: BlockDeviceClaim.openebs.io
    evidence:
      level: docs
      repository: openebs/node-disk-manager
      path: api/v1alpha1
    checks:
      - field: status.phase
        in: Bound
    waives:
      generation: Its status does not record the generation.
