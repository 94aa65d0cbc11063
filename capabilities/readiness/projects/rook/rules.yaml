project: Rook Ceph
rules:
  - kinds: "*.ceph.rook.io"
    evidence:
      level: docs
      repository: rook/rook
      path: pkg/operator/k8sutil/status.go
    checks:
      - field: status.phase
        in: [Ready, Connected]

  - kinds: CephCluster.ceph.rook.io
    evidence:
      level: docs
      repository: rook/rook
      path: pkg/operator/ceph/controller/conditions.go
    checks:
      - field: status.phase
        in: [Ready, Connected]
      # The health checker sets the phase back to Ready, even in an unfinished or failed reconcile.
      - isNot: Progressing
      - heldBy: Progressing=False
        reasons: ClusterProgressing
      - named: noCephError
      - fieldNot: status.state
        in: Error
      - sameIfSet: [status.version.image, spec.cephVersion.image]

  # Older releases write no status.
  - kinds: CephBucketNotification.ceph.rook.io
    evidence:
      level: docs
      repository: rook/rook
      path: pkg/operator/ceph/object/notification/controller.go
    checks:
      - when: { has: status.phase }
        then:
          - field: status.phase
            in: [Ready, Connected]
    waives:
      status: Its status is optional.

  - kinds: CephCOSIDriver.ceph.rook.io
    evidence:
      level: docs
      repository: rook/rook
      path: pkg/operator/ceph/object/cosi/controller.go
    checks: []

  - kinds: Driver,OperatorConfig,CephConnection,ClientProfile,ClientProfileMapping.csi.ceph.io
    evidence:
      level: docs
      repository: ceph/ceph-csi-operator
      path: api/v1
    checks: []
