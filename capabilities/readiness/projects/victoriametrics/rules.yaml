project: VictoriaMetrics
rules:
  # Rules and scrape objects get their status from the instances that select them.
  - kinds: "*.operator.victoriametrics.com"
    evidence:
      level: docs
      repository: VictoriaMetrics/operator
      path: internal/controller/operator/factory/reconcile/status.go
    checks:
      - named: operational
    waives:
      counts: Older releases publish replica counts that stay at zero.
