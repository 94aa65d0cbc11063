project: SOPS secrets operator
rules:
  - kinds: SopsSecret.isindir.github.com
    evidence:
      level: docs
      repository: isindir/sops-secrets-operator
      path: internal/controllers/sopssecret_controller.go
    checks:
      - field: status.message
        in: Healthy
