project: k6
rules:
  # A run is "finished" whether or not its thresholds held.
  - kinds: TestRun,K6.k6.io
    evidence:
      level: controller
      repository: grafana/k6-operator
      path: internal/controller
      commit: "e2c9571ac480"
    checks:
      - ends: status.stage
        in: finished
        fails: error
      - isNot: CloudTestRunAborted
    waives:
      generation: Its status records no generation.

  - kinds: PrivateLoadZone.k6.io
    evidence:
      level: controller
      repository: grafana/k6-operator
      path: internal/controller/plz_controller.go
      commit: "e2c9571ac4"
    checks:
      - is: PLZRegistered
    waives:
      generation: Its status records no generation.
