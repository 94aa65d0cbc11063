project: Zalando Postgres Operator
rules:
  # The periodic sync retries CreateFailed, UpdateFailed and SyncFailed.
  - kinds: postgresql.acid.zalan.do
    evidence:
      level: controller
      repository: zalando/postgres-operator
      path: pkg/cluster/cluster.go
      commit: "a7aaad0a0b"
    checks:
      - field: status.PostgresClusterStatus
        in: Running
    waives:
      generation: Its status records no generation.

  - kinds: OperatorConfiguration,PostgresTeam.acid.zalan.do
    evidence:
      level: controller
      repository: zalando/postgres-operator
      path: pkg/apis/acid.zalan.do/v1
      commit: "a7aaad0a0b"
    checks: []
