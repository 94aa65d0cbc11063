project: Kanister
rules:
  - kinds: ActionSet.cr.kanister.io
    evidence:
      level: docs
      repository: kanisterio/kanister
      path: pkg/apis/cr/v1alpha1/types.go
    checks:
      - ends: status.state
        in: complete
        fails: failed

  - kinds: Blueprint,Profile.cr.kanister.io
    evidence:
      level: docs
      repository: kanisterio/kanister
      path: pkg/apis/cr/v1alpha1/types.go
    checks: []
