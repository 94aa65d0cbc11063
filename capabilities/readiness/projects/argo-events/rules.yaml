# Deployed says that the Deployment or StatefulSet was written. Nothing reports on its pods.
project: Argo Events
rules:
  - kinds: EventBus.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-events
      path: pkg/apis/events/v1alpha1/status_types.go
    checks:
      - is: [Configured, Deployed]

  - kinds: EventSource.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-events
      path: pkg/apis/events/v1alpha1/status_types.go
    checks:
      - is: [SourcesProvided, Deployed]

  - kinds: Sensor.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-events
      path: pkg/apis/events/v1alpha1/status_types.go
    checks:
      - is: [DependenciesProvided, TriggersProvided, Deployed]
