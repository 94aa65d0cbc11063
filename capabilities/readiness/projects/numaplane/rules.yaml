project: Numaplane
rules:
  - kinds: "*.numaplane.numaproj.io"
    evidence:
      level: docs
      repository: numaproj/numaplane
      path: pkg/apis/numaplane/v1alpha1
    checks:
      - field: status.phase
        in: Deployed
      - fieldNot: status.upgradeInProgress
      - isNot: [PausingPipelines, PipelinePausingOrPaused, MonoVertexPausingOrPaused]
      - heldBy: ProgressiveUpgradeSucceeded=False
      - is: ChildResourcesHealthy
