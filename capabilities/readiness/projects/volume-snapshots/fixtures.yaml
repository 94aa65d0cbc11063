- healthy:
    apiVersion: groupsnapshot.storage.k8s.io/v1beta1
    kind: VolumeGroupSnapshot
    metadata: { name: shop, generation: 2 }
    spec: { volumeGroupSnapshotClassName: fast }
    status: { readyToUse: true }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: the driver reports an error
      with: { status: { readyToUse: false, error: { message: pool is full } } }
      says: pool is full

- healthy:
    apiVersion: snapshot.storage.k8s.io/v1
    kind: VolumeSnapshot
    status: { readyToUse: true, restoreSize: 1Gi }
