project: k6
rules:
  # A run is "finished" whether or not its thresholds held.
  - kinds: TestRun,K6.k6.io
    evidence:
      level: docs
      repository: grafana/k6-operator
      path: api/v1alpha1/k6conditions.go
    checks:
      - ends: status.stage
        in: finished
        fails: error
      - isNot: CloudTestRunAborted

  - kinds: PrivateLoadZone.k6.io
    evidence:
      level: docs
      repository: grafana/k6-operator
      path: api/v1alpha1/plzconditions.go
    checks:
      - is: PLZRegistered
