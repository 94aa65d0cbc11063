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
      level: docs
      repository: akuity/kargo
      path: api/v1alpha1/conditions.go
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
      level: docs
      repository: akuity/kargo
      path: api/v1alpha1/conditions.go
    checks:
      - *settled

  - kinds: Promotion.kargo.akuity.io
    evidence:
      level: docs
      repository: akuity/kargo
      path: api/v1alpha1/promotion_types.go
    checks:
      - ends: status.phase
        in: Succeeded
        fails: [Failed, Errored, Aborted]

  - kinds: Freight,PromotionTask,ClusterPromotionTask.kargo.akuity.io
    evidence:
      level: docs
      repository: akuity/kargo
      path: charts/kargo/resources/crds
    checks: []
