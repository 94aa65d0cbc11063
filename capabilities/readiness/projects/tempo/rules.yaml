project: Tempo operator
rules:
  - kinds: TempoStack,TempoMonolithic.tempo.grafana.com
    evidence:
      level: controller
      repository: grafana/tempo-operator
      path: internal/status/components.go
      commit: "049c8f240415"
    checks:
      # Failed is about pods, which can recover.
      - pausedBy: spec.managementState
        in: Unmanaged
      - isNot: [ConfigurationError, Degraded, Failed, Pending]
      - is: Ready
      - pausedBy: spec.management
        in: Unmanaged
      # Ready means that no pod is in trouble, which is also so before any exists.
      - cel: >-
          !has(status.components) ||
          status.components.exists(c, status.components[c].exists(p, size(status.components[c][p]) > 0))
        message: it has no pods yet
      # Ready leaves out the gateway. Releases that list Ready pods list the unready ones as Running.
      - when:
          { allOf: [{ has: status.components.gateway }, { has: status.components.ingester.Ready }] }
        then:
          - cel: >-
              status.components.gateway.all(p,
              p in ['Ready', 'Succeeded'] || size(status.components.gateway[p]) == 0)
            message: a gateway pod is not ready
    waives:
      generation: Its status records no generation.
