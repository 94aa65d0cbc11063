project: Istio
rules:
  # A status is written only with analysis or distribution tracking on, or in ambient mode.
  - kinds: "*.networking.istio.io"
    evidence:
      level: docs
      repository: istio/api
      path: meta/v1alpha1/status.proto
    checks:
      - when: { publishes: Reconciled }
        then:
          - observedAt: status.observedGeneration
          - is: Reconciled
      - named: analysisPassed
      - isIfPresent: [Healthy, ZtunnelAccepted, WaypointAccepted, istio.io/WaypointBound]
    waives:
      observedGeneration: Analysis stops writing to an object once it has nothing to say about it.
      status: Its status is optional.

  - kinds: "*.security.istio.io"
    evidence:
      level: docs
      repository: istio/api
      path: meta/v1alpha1/status.proto
    checks:
      - when: { publishes: Reconciled }
        then:
          - observedAt: status.observedGeneration
          - is: Reconciled
      - named: analysisPassed
      - isIfPresent: [Healthy, ZtunnelAccepted, WaypointAccepted, istio.io/WaypointBound]
    waives:
      observedGeneration: Analysis stops writing to an object once it has nothing to say about it.
      status: Its status is optional.

  - kinds: "*.telemetry.istio.io"
    evidence:
      level: docs
      repository: istio/api
      path: meta/v1alpha1/status.proto
    checks:
      - when: { publishes: Reconciled }
        then:
          - observedAt: status.observedGeneration
          - is: Reconciled
      - named: analysisPassed
      - isIfPresent: [Healthy, ZtunnelAccepted, WaypointAccepted, istio.io/WaypointBound]
    waives:
      observedGeneration: Analysis stops writing to an object once it has nothing to say about it.
      status: Its status is optional.

  - kinds: "*.extensions.istio.io"
    evidence:
      level: docs
      repository: istio/api
      path: meta/v1alpha1/status.proto
    checks:
      - when: { publishes: Reconciled }
        then:
          - observedAt: status.observedGeneration
          - is: Reconciled
      - named: analysisPassed
      - isIfPresent: [Healthy, ZtunnelAccepted, WaypointAccepted, istio.io/WaypointBound]
    waives:
      observedGeneration: Analysis stops writing to an object once it has nothing to say about it.
      status: Its status is optional.

  - kinds: IstioOperator.install.istio.io
    evidence:
      level: docs
      repository: istio/api
      path: operator/v1alpha1/operator.proto
    checks:
      - field: status.status
        in: [HEALTHY, 3]
