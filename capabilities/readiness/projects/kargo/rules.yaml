project: Kargo
shared:
  # Stalled is not terminal here: it clears once its cause, in another object, is put right.
  - &settled
    all:
      - isNot: Stalled
      - is: Ready
      - isNot: Reconciling
rules:
  - kinds: Stage,Warehouse.kargo.akuity.io
    evidence:
      level: controller
      repository: akuity/kargo
      path: pkg/controller/stages/regular_stages.go
      commit: "1c764767ae03bad063531fb443ee2485a972c669"
    stamps:
      - handled: kargo.akuity.io/refresh
        at: status.lastHandledRefresh
    checks:
      - *settled
      - isNot: Promoting
      - heldBy: Healthy=False
      - heldBy: Verified=False

  - kinds: Project,ProjectConfig,ClusterConfig.kargo.akuity.io
    evidence:
      level: controller
      repository: akuity/kargo
      path: pkg/controller/management
      commit: "1c764767ae03bad063531fb443ee2485a972c669"
    checks:
      - *settled

  - kinds: Promotion.kargo.akuity.io
    evidence:
      level: controller
      repository: akuity/kargo
      path: pkg/controller/promotions/promotions.go
      commit: "1c764767ae03bad063531fb443ee2485a972c669"
    checks:
      - ends: status.phase
        in: Succeeded
        fails: [Failed, Errored, Aborted]
    waives:
      generation: It runs once, and records no generation.

  # Freight's status only says where it is in use, verified or approved. The tasks have none.
  - kinds: Freight,PromotionTask,ClusterPromotionTask.kargo.akuity.io
    evidence:
      level: controller
      repository: akuity/kargo
      path: api/v1alpha1/freight_types.go
      commit: "1c764767ae03bad063531fb443ee2485a972c669"
    checks: []
