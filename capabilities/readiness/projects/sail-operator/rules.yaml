project: Sail Operator
rules:
  - kinds: "*.sailoperator.io"
    evidence:
      level: docs
      repository: istio-ecosystem/sail-operator
      path: api/v1/istio_types.go
    checks:
      - isIfPresent: [Reconciled, DependenciesHealthy]
      - is: Ready

  # A tag that no workload uses yet has InUse=False, and works.
  - kinds: IstioRevisionTag.sailoperator.io
    evidence:
      level: docs
      repository: istio-ecosystem/sail-operator
      path: api/v1/istiorevisiontags_types.go
    checks:
      - is: Reconciled
