project: CSI volume snapshots
rules:
  - kinds: VolumeSnapshot,VolumeSnapshotContent.snapshot.storage.k8s.io
    evidence:
      level: controller
      repository: kubernetes-csi/external-snapshotter
      path: pkg/common-controller/snapshot_controller.go
      commit: "afb2f0d85e00e40cda621549d56fda11ccd3558b"
    checks:
      # The snapshot controller retries after an error.
      - field: status.readyToUse
        in: true
    waives:
      generation: Its source cannot change.

  - kinds: VolumeSnapshotClass.snapshot.storage.k8s.io
    evidence:
      level: controller
      repository: kubernetes-csi/external-snapshotter
      path: client/apis/volumesnapshot/v1/types.go
      commit: "afb2f0d85e00e40cda621549d56fda11ccd3558b"
    checks: []

  - kinds: VolumeGroupSnapshot,VolumeGroupSnapshotContent.groupsnapshot.storage.k8s.io
    evidence:
      level: controller
      repository: kubernetes-csi/external-snapshotter
      path: pkg/common-controller/groupsnapshot_controller_helper.go
      commit: "afb2f0d85e00e40cda621549d56fda11ccd3558b"
    checks:
      - field: status.readyToUse
        in: true
    waives:
      generation: Its source cannot change.

  - kinds: VolumeGroupSnapshotClass.groupsnapshot.storage.k8s.io
    evidence:
      level: controller
      repository: kubernetes-csi/external-snapshotter
      path: client/apis/volumegroupsnapshot/v1beta1/types.go
      commit: "afb2f0d85e00e40cda621549d56fda11ccd3558b"
    checks: []
