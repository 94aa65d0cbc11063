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
    waives:
      generation: The operator is not public, so no generation in its status is relied on.

  - kinds: "*.actions.kio.kasten.io"
    evidence:
      level: docs
      repository: docs.kasten.io/latest
      path: api
    checks:
      - ends: status.state
        in: Complete
        fails: [Failed, Cancelled]
    waives:
      generation: An action runs once.
