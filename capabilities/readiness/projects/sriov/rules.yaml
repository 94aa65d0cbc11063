project: SR-IOV network operator
rules:
  # What a policy did to a node is told by that node's SriovNetworkNodeState.
  - kinds: "*.sriovnetwork.openshift.io"
    evidence:
      level: controller
      repository: k8snetworkplumbingwg/sriov-network-operator
      path: controllers/generic_network_controller.go
      commit: "249e20012faf"
    checks:
      - isNot: [Degraded, Progressing]
      - isIfPresent: Ready
    waives:
      status: Policies and pool configs have none, nor do networks under older operators.
      generation: Not every kind or version records the generation.

  - kinds: SriovNetworkNodeState.sriovnetwork.openshift.io
    evidence:
      level: controller
      repository: k8snetworkplumbingwg/sriov-network-operator
      path: pkg/daemon/daemon.go
      commit: "249e20012faf"
    checks:
      - explained: status.lastSyncError
        checks:
          - field: status.syncStatus
            in: Succeeded
    waives:
      generation: Its status does not record the generation.
