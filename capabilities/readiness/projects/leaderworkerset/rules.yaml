project: LeaderWorkerSet
rules:
  - kinds: LeaderWorkerSet.leaderworkerset.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/lws
      path: pkg/controllers/leaderworkerset_controller.go
      commit: "060ab4da17ee"
    checks:
      - isNot: [UpdateInProgress, UpgradeInProgress, Progressing]
      - is: Available
      - counts: status.readyReplicas
        wanted: spec.replicas
      - when:
          {
            allOf:
              [
                { has: spec.rolloutStrategy.rollingUpdateConfiguration.partition },
                { not: { has: spec.rolloutStrategy.rollingUpdateConfiguration.partition, in: 0 } },
              ],
          }
        then:
          - cel: >-
              (has(status.updatedReplicas) ? status.updatedReplicas : 0) >=
              spec.replicas - spec.rolloutStrategy.rollingUpdateConfiguration.partition
            message: groups above the partition are not updated yet
        else:
          - counts: status.updatedReplicas
            wanted: spec.replicas
    waives:
      counts: Groups below a partition are never updated.
