project: Sail Operator
rules:
  - kinds: "*.sailoperator.io"
    evidence:
      level: controller
      repository: istio-ecosystem/sail-operator
      path: controllers/istio/istio_controller.go
      commit: "328df99dc9"
    checks:
      - isIfPresent: [Reconciled, DependenciesHealthy]
      - is: Ready
      - fieldIfSet: status.state
        in: Healthy

  # A tag that no workload uses yet has InUse=False, and works.
  - kinds: IstioRevisionTag.sailoperator.io
    evidence:
      level: controller
      repository: istio-ecosystem/sail-operator
      path: controllers/istiorevisiontag/istiorevisiontag_controller.go
      commit: "328df99dc9"
    checks:
      - is: Reconciled
      - fieldIfSet: status.state
        in: [Healthy, NotReferencedByAnything]
