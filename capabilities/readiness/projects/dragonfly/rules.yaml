project: Dragonfly
rules:
  # The phase stays ready during a rollout. Its spelling depends on the operator's version.
  - kinds: Dragonfly.dragonflydb.io
    evidence:
      level: controller
      repository: dragonflydb/dragonfly-operator
      path: internal/controller/dragonfly_controller.go
      commit: "b28637d78d"
    checks:
      - field: status.phase
        in: [Ready, ready]
      - fieldNot: status.isRollingUpdate
        in: true
    waives:
      generation: Its status records no generation.
