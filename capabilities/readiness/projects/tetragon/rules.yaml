project: Tetragon
rules:
  - kinds: TracingPolicy,TracingPolicyNamespaced.cilium.io
    evidence:
      level: controller
      repository: cilium/tetragon
      path: pkg/watcher/crdwatcher/tracingpolicy_reconciler.go
      commit: "87a35482b871"
    checks: []
