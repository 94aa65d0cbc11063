project: Rook Ceph
rules:
  - kinds: "*.ceph.rook.io"
    evidence:
      level: controller
      repository: rook/rook
      path: pkg/operator/ceph
      commit: "d0c3b9ce6d"
    checks:
      - field: status.phase
        in: [Ready, Connected]

  - kinds: CephCluster.ceph.rook.io
    evidence:
      level: controller
      repository: rook/rook
      path: pkg/operator/ceph/controller/conditions.go
      commit: "d0c3b9ce6d"
    checks:
      - field: status.phase
        in: [Ready, Connected]
      # The health checker sets the phase back to Ready, even in an unfinished or failed reconcile.
      - isNot: Progressing
      - heldBy: Progressing=False
        reasons: ClusterProgressing
      - named: noCephError
      - fieldIfSet: status.ceph.health
        in: [HEALTH_OK, HEALTH_WARN]
      - fieldIfSet: status.state
        in: [Created, Connected]
      - sameIfSet: [status.version.image, spec.cephVersion.image]

  - kinds: CephCOSIDriver.ceph.rook.io
    evidence:
      level: controller
      repository: rook/rook
      path: pkg/operator/ceph/object/cosi/controller.go
      commit: "d0c3b9ce6d"
    checks: []

  - kinds: Driver,OperatorConfig,CephConnection,ClientProfileMapping.csi.ceph.io
    evidence:
      level: controller
      repository: ceph/ceph-csi-operator
      path: internal/controller
      commit: "4d64273b26"
    checks: []

  - kinds: ClientProfile.csi.ceph.io
    evidence:
      level: controller
      repository: ceph/ceph-csi-operator
      path: internal/controller/clientprofile_controller.go
      commit: "4d64273b26"
    checks:
      - fieldIfSet: status.phase
        in: Ready
    waives:
      status: Releases from before July 2026 write none.
      generation: Its status records no generation.
