project: Redpanda
rules:
  # Ready is True as soon as any traffic is served. LicenseValid is False without a license.
  - kinds: Redpanda,StretchCluster.cluster.redpanda.com
    evidence:
      level: controller
      repository: redpanda-data/redpanda-operator
      path: operator/internal/controller/redpanda/redpanda_controller.go
      commit: "0ab80199c9"
    checks:
      - pausedByAnnotation: cluster.redpanda.com/managed
        value: "false"
      - is: Ready
      - isIfPresent: [Healthy, ResourcesSynced, ConfigurationApplied, SpecSynced, Quiesced, Stable]

  - kinds: NodePool.cluster.redpanda.com
    evidence:
      level: controller
      repository: redpanda-data/redpanda-operator
      path: operator/internal/controller/redpanda/nodepool_controller.go
      commit: "0ab80199c9"
    checks:
      - is: Stable
      # Stable only means that the pods exist.
      - when: { has: status.desiredReplicas }
        then:
          - counts: status.readyReplicas
            wanted: status.desiredReplicas
      - fieldIfSet: status.outOfDateReplicas
        in: 0

  - kinds: Topic.cluster.redpanda.com
    evidence:
      level: controller
      repository: redpanda-data/redpanda-operator
      path: operator/internal/controller/redpanda/topic_controller.go
      commit: "0ab80199c9"
    checks:
      - is: Ready

  - kinds: User,Schema,Role,RedpandaRole,Group,ShadowLink.cluster.redpanda.com
    evidence:
      level: controller
      repository: redpanda-data/redpanda-operator
      path: operator/internal/controller/redpanda
      commit: "0ab80199c9"
    checks:
      - is: Synced

  - kinds: Console.cluster.redpanda.com
    evidence:
      level: controller
      repository: redpanda-data/redpanda-operator
      path: operator/internal/controller/console/controller.go
      commit: "0ab80199c9"
    checks:
      - when: { has: spec.replicaCount, in: 0 }
        then:
          - named: observed
          - fieldNot: status.replicas
        else:
          - counts: [status.readyReplicas, status.updatedReplicas]
            wanted: status.replicas

  - kinds: Cluster.redpanda.vectorized.io
    evidence:
      level: controller
      repository: redpanda-data/redpanda-operator
      path: operator/internal/controller/vectorized/cluster_controller.go
      commit: "0ab80199c9"
    checks:
      - isIfPresent: [ClusterConfigured, OperatorQuiescent]
      - fieldNot: status.restarting
        in: true
      - when: { has: spec.replicas }
        then:
          - counts: status.readyReplicas
            wanted: spec.replicas
        else:
          - counts: status.readyReplicas
            wanted: status.replicas
