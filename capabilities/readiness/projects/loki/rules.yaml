project: Loki operator
rules:
  - kinds: LokiStack.loki.grafana.com
    evidence:
      level: controller
      repository: grafana/loki
      path: operator/internal/status/lokistack.go
      commit: "017d250f3cbe"
    checks:
      # Failed is about pods, which can recover.
      - pausedBy: spec.managementState
        in: Unmanaged
      - isNot: [ConfigurationError, Degraded, Failed, Pending]
      - is: Ready
      # Ready means that no pod is in trouble, which is also so before any exists.
      - cel: >-
          !has(status.components) ||
          status.components.exists(c, status.components[c].exists(p, size(status.components[c][p]) > 0))
        message: it has no pods yet
    waives:
      generation: Its status records no generation.

  - kinds: AlertingRule,RecordingRule,RulerConfig.loki.grafana.com
    evidence:
      level: controller
      repository: grafana/loki
      path: operator/internal/controller/loki
      commit: "6384f6d7d7"
    checks: []
