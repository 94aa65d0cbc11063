project: Atlas operator
rules:
  # Stalled is not terminal: errors such as an unreachable database are retried.
  - kinds: AtlasSchema,AtlasMigration.db.atlasgo.io
    evidence:
      level: controller
      repository: ariga/atlas-operator
      path: api/v1alpha1/atlasschema_types.go
      commit: "c120407960"
    checks:
      - is: Ready
      - isNot: [Reconciling, Stalled]
