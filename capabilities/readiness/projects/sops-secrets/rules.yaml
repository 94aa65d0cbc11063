project: SOPS secrets operator
rules:
  - kinds: SopsSecret.isindir.github.com
    evidence:
      level: controller
      repository: isindir/sops-secrets-operator
      path: internal/controllers/sopssecret_controller.go
      commit: "2cfc1e0a6630"
    checks:
      - field: status.message
        in: Healthy
    waives:
      generation: Its status does not record the generation.
