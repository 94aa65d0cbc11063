project: Tetragon
rules:
  - kinds: TracingPolicy,TracingPolicyNamespaced.cilium.io
    evidence:
      level: docs
      repository: cilium/tetragon
      path: pkg/k8s/apis/cilium.io/v1alpha1/tracing_policy_types.go
    checks: []
