project: Tempo operator
rules:
  - kinds: TempoStack,TempoMonolithic.tempo.grafana.com
    evidence:
      level: docs
      repository: grafana/tempo-operator
      path: internal/status/conditions.go
    checks:
      # Failed is about pods, which can recover.
      - pausedBy: spec.managementState
        in: Unmanaged
      - isNot: [ConfigurationError, Degraded, Failed, Pending]
      - is: Ready
