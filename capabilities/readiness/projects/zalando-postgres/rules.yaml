project: Zalando Postgres Operator
rules:
  # The periodic sync retries CreateFailed, UpdateFailed and SyncFailed.
  - kinds: postgresql.acid.zalan.do
    evidence:
      level: docs
      repository: zalando/postgres-operator
      path: pkg/apis/acid.zalan.do/v1/const.go
    checks:
      - field: status.PostgresClusterStatus
        in: Running

  - kinds: OperatorConfiguration,PostgresTeam.acid.zalan.do
    evidence:
      level: docs
      repository: zalando/postgres-operator
      path: pkg/apis/acid.zalan.do/v1
    checks: []
