project: Dynatrace
rules:
  - kinds: DynaKube,EdgeConnect.dynatrace.com
    evidence:
      level: docs
      repository: Dynatrace/dynatrace-operator
      path: pkg/api/status/phase.go
    checks:
      - field: status.phase
        in: Running
