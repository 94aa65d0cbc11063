project: Kanister
rules:
  - kinds: ActionSet.cr.kanister.io
    evidence:
      level: controller
      repository: kanisterio/kanister
      path: pkg/controller/controller.go
      commit: "534f1523115c30664b519556601b1b2db7f02882"
    checks:
      - ends: status.state
        in: complete
        fails: failed
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: Blueprint,Profile.cr.kanister.io
    evidence:
      level: controller
      repository: kanisterio/kanister
      path: pkg/controller/controller.go
      commit: "534f1523115c30664b519556601b1b2db7f02882"
    checks: []
