project: Knative
rules:
  # Serving, Eventing, the sources and the operator all sum up their conditions in Ready. Others,
  # such as Active on a Revision that is scaled to zero, may be False.
  - kinds: "**.knative.dev"
    evidence:
      level: controller
      repository: knative/eventing
      path: pkg/apis/eventing/v1/trigger_lifecycle.go
      commit: "8cf4c4b67303"
    checks:
      - is: Ready

  - kinds: Service,Configuration.serving.knative.dev
    evidence:
      level: controller
      repository: knative/serving
      path: pkg/reconciler/service/service.go
      commit: "98e5ef90aa70"
    checks:
      - is: Ready
      - isIfPresent: [ConfigurationsReady, RoutesReady]
      - same: [status.latestReadyRevisionName, status.latestCreatedRevisionName]

  - kinds: Image.caching.internal.knative.dev
    evidence:
      level: docs
      repository: knative/caching
      path: pkg/apis/caching/v1alpha1
    checks: []

  - kinds: ClusterDomainClaim.networking.internal.knative.dev
    evidence:
      level: controller
      repository: knative/serving
      path: pkg/reconciler/domainmapping/reconciler.go
      commit: "98e5ef90aa"
    checks: []
