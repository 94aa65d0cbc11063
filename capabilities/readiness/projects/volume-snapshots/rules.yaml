project: CSI volume snapshots
rules:
  - kinds: VolumeSnapshot,VolumeSnapshotContent.snapshot.storage.k8s.io
    evidence:
      level: docs
      repository: kubernetes-csi/external-snapshotter
      path: client/apis/volumesnapshot/v1/types.go
    checks:
      # The snapshot controller retries after an error.
      - field: status.readyToUse
        in: true

  - kinds: VolumeSnapshotClass.snapshot.storage.k8s.io
    evidence:
      level: docs
      repository: kubernetes-csi/external-snapshotter
      path: client/apis/volumesnapshot/v1/types.go
    checks: []

  - kinds: VolumeGroupSnapshot,VolumeGroupSnapshotContent.groupsnapshot.storage.k8s.io
    evidence:
      level: docs
      repository: kubernetes-csi/external-snapshotter
      path: client/apis/volumegroupsnapshot/v1beta1/types.go
    checks:
      - field: status.readyToUse
        in: true

  - kinds: VolumeGroupSnapshotClass.groupsnapshot.storage.k8s.io
    evidence:
      level: docs
      repository: kubernetes-csi/external-snapshotter
      path: client/apis/volumegroupsnapshot/v1beta1/types.go
    checks: []
