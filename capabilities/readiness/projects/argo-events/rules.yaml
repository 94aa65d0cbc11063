# Deployed says that the Deployment or StatefulSet was written. Nothing reports on its pods.
project: Argo Events
rules:
  - kinds: EventBus.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-events
      path: pkg/reconciler/eventbus
      commit: "6478ece495f951dde9f183ae58fde134c52f41a5"
    checks:
      - is: [Configured, Deployed]
    waives:
      generation: Its controller records no generation.

  - kinds: EventSource.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-events
      path: pkg/reconciler/eventsource/resource.go
      commit: "6478ece495f951dde9f183ae58fde134c52f41a5"
    checks:
      - is: [SourcesProvided, Deployed]
    waives:
      generation: Its controller records no generation.

  - kinds: Sensor.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-events
      path: pkg/reconciler/sensor/resource.go
      commit: "6478ece495f951dde9f183ae58fde134c52f41a5"
    checks:
      - is: [DependenciesProvided, TriggersProvided, Deployed]
    waives:
      generation: Its controller records no generation.
