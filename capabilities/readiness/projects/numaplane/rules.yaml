project: Numaplane
rules:
  - kinds: "*.numaplane.numaproj.io"
    evidence:
      level: controller
      repository: numaproj/numaplane
      path: internal/controller
      commit: "75c9dd5356f7"
    checks:
      - field: status.phase
        in: Deployed
      - fieldNot: status.upgradeInProgress
      - isNot: [PausingPipelines, PipelinePausingOrPaused, MonoVertexPausingOrPaused]
      - heldBy: ProgressiveUpgradeSucceeded=False
      - is: ChildResourcesHealthy
