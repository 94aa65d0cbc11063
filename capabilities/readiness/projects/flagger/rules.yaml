project: Flagger
rules:
  # Failed is not terminal: the next change to its target starts a new analysis.
  - kinds: Canary.flagger.app
    evidence:
      level: docs
      repository: fluxcd/flagger
      path: pkg/apis/flagger/v1beta1/status.go
    checks:
      - isIfPresent: Promoted
      - field: status.phase
        in: [Initialized, Succeeded]
      - when: { has: status.lastPromotedSpec }
        then:
          - same: [status.lastAppliedSpec, status.lastPromotedSpec]

  - kinds: MetricTemplate,AlertProvider.flagger.app
    evidence:
      level: docs
      repository: fluxcd/flagger
      path: pkg/apis/flagger/v1beta1
    checks: []
