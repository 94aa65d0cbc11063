project: Keiko IAM Manager
rules:
  - kinds: Iamrole.iammanager.keikoproj.io
    evidence:
      level: controller
      repository: keikoproj/iam-manager
      path: internal/controllers/iamrole_controller.go
      commit: "a01307289344f38fef63bf7972d1448cc08ed926"
    checks:
      - explained: status.errorDescription
        checks:
          - field: status.state
            in: Ready
    waives:
      generation: Its controller records no generation.
