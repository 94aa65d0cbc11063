project: LeaderWorkerSet
rules:
  - kinds: LeaderWorkerSet.leaderworkerset.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/lws
      path: api/leaderworkerset/v1/leaderworkerset_types.go
    checks:
      - isNot: [UpdateInProgress, UpgradeInProgress, Progressing]
      - is: Available
      - counts: [status.readyReplicas, status.updatedReplicas]
        wanted: spec.replicas
