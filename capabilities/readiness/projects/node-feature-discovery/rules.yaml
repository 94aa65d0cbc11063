project: Node Feature Discovery
rules:
  - kinds: NodeFeatureRule,NodeFeature,NodeFeatureGroup.nfd.k8s-sigs.io
    evidence:
      level: docs
      repository: kubernetes-sigs/node-feature-discovery
      path: api/nfd/v1alpha1/types.go
    checks: []

  - kinds: NodeFeatureRule,NodeFeature.nfd.openshift.io
    evidence:
      level: docs
      repository: openshift/cluster-nfd-operator
      path: config/crd/bases
    checks: []

  - kinds: NodeFeatureDiscovery.nfd.kubernetes.io
    evidence:
      level: docs
      repository: kubernetes-sigs/node-feature-discovery-operator
      path: internal/status/status.go
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available

  - kinds: NodeFeatureDiscovery.nfd.openshift.io
    evidence:
      level: docs
      repository: kubernetes-sigs/node-feature-discovery-operator
      path: internal/status/status.go
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available
