project: Spot Ocean CD
rules:
  - kinds: SpotDeployment.spot.io
    evidence:
      level: docs
      repository: spotinst/spot-oceancd-releases
      path: charts
    checks:
      - isNot: InvalidSpec
      - field: status.phase
        in: Healthy
      # None of these conditions is False. Unknown passes, and so does an old stamp.
      - heldBy: Available=False
      - heldBy: Progressing=False
    waives:
      generation: Its status does not record the generation.
