project: Istio
rules:
  # A status is written only with analysis or distribution tracking on, or in ambient mode.
  - kinds: "*.networking.istio.io"
    evidence:
      level: controller
      repository: istio/istio
      path: pilot/pkg/model/service.go
      commit: "86c9f01fd7"
    checks:
      - when: { publishes: Reconciled }
        then:
          - observedAt: status.observedGeneration
          - is: Reconciled
      - named: analysisPassed
      - isIfPresent: [Healthy, istio.io/WaypointBound]
      - isNot: istio.io/WaypointMissing
      # A WorkloadEntry with health checks gets no traffic until one has passed.
      - when: { annotated: proxy.istio.io/health-checks-enabled, value: "true" }
        then:
          - is: Healthy
    waives:
      observedGeneration: Analysis stops writing to an object once it has nothing to say about it.
      status: By default istiod writes none outside ambient mode.
      generation: An object with no status cannot show an edit.

  - kinds: "*.security.istio.io"
    evidence:
      level: controller
      repository: istio/istio
      path: pilot/pkg/model/service.go
      commit: "86c9f01fd7"
    checks:
      - when: { publishes: Reconciled }
        then:
          - observedAt: status.observedGeneration
          - is: Reconciled
      - named: analysisPassed
      # These are also True when a target is not bound, or when ztunnel drops the HTTP rules.
      - isIfPresent: [ZtunnelAccepted, WaypointAccepted]
        reasons: Accepted
    waives:
      observedGeneration: Analysis stops writing to an object once it has nothing to say about it.
      status: By default istiod writes none outside ambient mode.
      generation: An object with no status cannot show an edit.

  - kinds: "*.telemetry.istio.io"
    evidence:
      level: controller
      repository: istio/istio
      path: pkg/config/analysis/incluster/controller.go
      commit: "86c9f01fd7"
    checks:
      - when: { publishes: Reconciled }
        then:
          - observedAt: status.observedGeneration
          - is: Reconciled
      - named: analysisPassed
    waives:
      observedGeneration: Analysis stops writing to an object once it has nothing to say about it.
      status: By default istiod writes none outside ambient mode.
      generation: An object with no status cannot show an edit.

  - kinds: "*.extensions.istio.io"
    evidence:
      level: controller
      repository: istio/istio
      path: pkg/config/analysis/incluster/controller.go
      commit: "86c9f01fd7"
    checks:
      - when: { publishes: Reconciled }
        then:
          - observedAt: status.observedGeneration
          - is: Reconciled
      - named: analysisPassed
    waives:
      observedGeneration: Analysis stops writing to an object once it has nothing to say about it.
      status: By default istiod writes none outside ambient mode.
      generation: An object with no status cannot show an edit.

  - kinds: IstioOperator.install.istio.io
    evidence:
      level: controller
      repository: istio/istio
      path: operator/pkg/helmreconciler/reconciler.go
      commit: "00e9cd60df"
    checks:
      - field: status.status
        in: [HEALTHY, 3]
    waives:
      generation: Its status carries no generation.
