project: Knative
rules:
  # Serving, Eventing, the sources and the operator all sum up their conditions in Ready. Others,
  # such as Active on a Revision that is scaled to zero, may be False.
  - kinds: "**.knative.dev"
    evidence:
      level: docs
      repository: knative/eventing
      path: pkg/apis/eventing/v1/trigger_lifecycle.go
    checks:
      - is: Ready

  - kinds: Service,Configuration.serving.knative.dev
    evidence:
      level: docs
      repository: knative/serving
      path: pkg/apis/serving/v1/service_lifecycle.go
    checks:
      - is: Ready
      - isIfPresent: [ConfigurationsReady, RoutesReady]
      - same: [status.latestReadyRevisionName, status.latestCreatedRevisionName]

  # Recent releases do not reconcile it.
  - kinds: EventType.eventing.knative.dev
    evidence:
      level: docs
      repository: knative/eventing
      path: pkg/apis/eventing/v1beta3
    checks:
      - isIfPresent: Ready
    waives:
      status: Its status is optional.

  - kinds: Image.caching.internal.knative.dev
    evidence:
      level: docs
      repository: knative/caching
      path: pkg/apis/caching/v1alpha1
    checks: []

  - kinds: ClusterDomainClaim.networking.internal.knative.dev
    evidence:
      level: docs
      repository: knative/networking
      path: pkg/apis/networking/v1alpha1
    checks: []
