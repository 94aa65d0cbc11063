project: Atlas operator
rules:
  # Stalled is not terminal: errors such as an unreachable database are retried.
  - kinds: AtlasSchema,AtlasMigration.db.atlasgo.io
    evidence:
      level: docs
      repository: ariga/atlas-operator
      path: api/v1alpha1
    checks:
      - is: Ready
      - isNot: [Reconciling, Stalled]
