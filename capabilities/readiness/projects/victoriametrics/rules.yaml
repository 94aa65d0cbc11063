project: VictoriaMetrics
rules:
  # Rules and scrape objects get their status from the instances that select them.
  - kinds: "*.operator.victoriametrics.com"
    evidence:
      level: controller
      repository: VictoriaMetrics/operator
      path: internal/controller/operator/factory/reconcile/status.go
      commit: "d0d258c86b5a"
    checks:
      - named: operational
      # It is operational as soon as one of the instances that select it has applied it.
      - explained: status.reason
        checks:
          - cel: "!has(status.reason) || !status.reason.contains('failed on')"
            message: an instance has refused it
    waives:
      counts: Older releases publish replica counts that stay at zero.
