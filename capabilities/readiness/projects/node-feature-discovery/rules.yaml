project: Node Feature Discovery
rules:
  - kinds: NodeFeatureRule,NodeFeature,NodeFeatureGroup.nfd.k8s-sigs.io
    evidence:
      level: controller
      repository: kubernetes-sigs/node-feature-discovery
      path: pkg/nfd-master/nfd-master.go
      commit: "76e6cc8cc0d5"
    checks: []

  - kinds: NodeFeatureRule,NodeFeature.nfd.openshift.io
    evidence:
      level: docs
      repository: openshift/cluster-nfd-operator
      path: config/crd/bases
    checks: []

  - kinds: NodeFeatureDiscovery.nfd.kubernetes.io
    evidence:
      level: controller
      repository: kubernetes-sigs/node-feature-discovery-operator
      path: internal/status/status.go
      commit: "813e4ef9aadd"
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available
    waives:
      generation: Its status records no generation.

  - kinds: NodeFeatureDiscovery.nfd.openshift.io
    evidence:
      level: controller
      repository: openshift/cluster-nfd-operator
      path: internal/status/status.go
      commit: "0e25cc101cfc"
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available
    waives:
      generation: Its status records no generation.
