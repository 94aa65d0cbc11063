project: Dynatrace
rules:
  # Running means that the workloads of each enabled component are ready. Error is retried.
  - kinds: DynaKube,EdgeConnect.dynatrace.com
    evidence:
      level: controller
      repository: Dynatrace/dynatrace-operator
      path: pkg/controllers/dynakube/phase.go
      commit: "70d37e5ee84d0dbac2c4bd4ab7946e91e6d65e9f"
    checks:
      - field: status.phase
        in: Running
    waives:
      generation: Its phase is not tied to a generation.
