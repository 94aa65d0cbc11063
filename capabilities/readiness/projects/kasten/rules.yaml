# Kasten's source is not public.
project: Kasten
rules:
  - kinds: Policy,PolicyPreset,Profile,TransformSet,BlueprintBinding.config.kio.kasten.io
    evidence:
      level: docs
      repository: docs.kasten.io/latest
      path: api
    checks:
      - explained: status.error
        checks:
          - field: status.validation
            in: Success

  - kinds: "*.actions.kio.kasten.io"
    evidence:
      level: docs
      repository: docs.kasten.io/latest
      path: api
    checks:
      - ends: status.state
        in: Complete
        fails: [Failed, Cancelled]
