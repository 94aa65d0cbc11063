project: Loki operator
rules:
  - kinds: LokiStack.loki.grafana.com
    evidence:
      level: docs
      repository: grafana/loki
      path: operator/internal/status/conditions.go
    checks:
      # Failed is about pods, which can recover.
      - pausedBy: spec.managementState
        in: Unmanaged
      - isNot: [ConfigurationError, Degraded, Failed, Pending]
      - is: Ready

  - kinds: AlertingRule,RecordingRule,RulerConfig.loki.grafana.com
    evidence:
      level: docs
      repository: grafana/loki
      path: operator/api/loki/v1
    checks: []
