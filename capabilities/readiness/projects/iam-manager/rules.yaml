project: Keiko IAM Manager
rules:
  - kinds: Iamrole.iammanager.keikoproj.io
    evidence:
      level: docs
      repository: keikoproj/iam-manager
      path: api/v1alpha1/iamrole_types.go
    checks:
      - explained: status.errorDescription
        checks:
          - field: status.state
            in: Ready
