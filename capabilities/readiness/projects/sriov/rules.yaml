project: SR-IOV network operator
rules:
  # What a policy did to a node is told by that node's SriovNetworkNodeState.
  - kinds: "*.sriovnetwork.openshift.io"
    evidence:
      level: docs
      repository: k8snetworkplumbingwg/sriov-network-operator
      path: config/crd/bases
    checks:
      - isNot: [Degraded, Progressing]
      - isIfPresent: Ready
    waives:
      status: Its status is optional.

  - kinds: SriovNetworkNodeState.sriovnetwork.openshift.io
    evidence:
      level: docs
      repository: k8snetworkplumbingwg/sriov-network-operator
      path: api/v1/sriovnetworknodestate_types.go
    checks:
      - explained: status.lastSyncError
        checks:
          - field: status.syncStatus
            in: Succeeded
