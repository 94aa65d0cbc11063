project: Multus
rules:
  - kinds: NetworkAttachmentDefinition.k8s.cni.cncf.io
    evidence:
      level: docs
      repository: k8snetworkplumbingwg/multus-cni
      path: deployments
    checks: []

  - kinds: MultiNetworkPolicy.k8s.cni.cncf.io
    evidence:
      level: docs
      repository: k8snetworkplumbingwg/multi-networkpolicy
      path: scheme.yml
    checks: []

  - kinds: IPPool.whereabouts.cni.cncf.io
    evidence:
      level: controller
      repository: k8snetworkplumbingwg/whereabouts
      path: pkg/storage/kubernetes/ipam.go
      commit: "3a262bd0cd"
    checks: []
