- healthy:
    apiVersion: openebs.io/v1beta2
    kind: DiskPool
    metadata: { name: node-a, generation: 2 }
    spec: { node: a }
    status: { cr_state: Created, pool_status: Online }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: it is being removed
      with: { status.cr_state: Terminating }
      says: Terminating
    - { why: its disk is lost, with: { status: { pool_status: Faulted } }, says: Faulted }

- healthy:
    apiVersion: local.openebs.io/v1alpha1
    kind: LVMVolume
    status: { state: Ready }
  broken:
    - why: no volume group has room
      with: { status.state: Failed }
      state: Failed
      says: Failed

- healthy:
    apiVersion: zfs.openebs.io/v1
    kind: ZFSVolume
    status: { state: Ready }

- healthy:
    apiVersion: cstor.openebs.io/v1
    kind: CStorPoolCluster
    status: { desiredInstances: 3, provisionedInstances: 3, healthyInstances: 3 }

- healthy:
    apiVersion: cstor.openebs.io/v1
    kind: CStorPoolInstance
    status: { phase: ONLINE }

- healthy:
    apiVersion: cstor.openebs.io/v1
    kind: CStorVolume
    status: { phase: Healthy }

- healthy:
    apiVersion: openebs.io/v1alpha1
    kind: BlockDevice
    status: { state: Active, claimState: Unclaimed }

- healthy:
    apiVersion: openebs.io/v1alpha1
    kind: BlockDeviceClaim
    status: { phase: Bound }
