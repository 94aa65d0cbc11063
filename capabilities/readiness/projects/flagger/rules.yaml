project: Flagger
rules:
  # Failed is not terminal: the next change to its target starts a new analysis.
  - kinds: Canary.flagger.app
    evidence:
      level: controller
      repository: fluxcd/flagger
      path: pkg/canary/status.go
      commit: "15bd6ad555e6c935da55f0ab95977be74c149bd6"
    checks:
      - isIfPresent: Promoted
      - field: status.phase
        in: [Initialized, Succeeded]
      - when: { has: status.lastPromotedSpec }
        then:
          - same: [status.lastAppliedSpec, status.lastPromotedSpec]
    waives:
      generation: Its controller records no generation.

  - kinds: MetricTemplate,AlertProvider.flagger.app
    evidence:
      level: controller
      repository: fluxcd/flagger
      path: pkg/controller/scheduler_metrics.go
      commit: "15bd6ad555e6c935da55f0ab95977be74c149bd6"
    checks: []
