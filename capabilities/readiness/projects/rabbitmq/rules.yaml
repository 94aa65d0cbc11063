project: RabbitMQ
rules:
  # NoWarnings is False for advice, such as a memory request that differs from the limit.
  - kinds: RabbitmqCluster.rabbitmq.com
    evidence:
      level: controller
      repository: rabbitmq/cluster-operator
      path: internal/controller/rabbitmqcluster_controller.go
      commit: "06cda8e8e1"
    checks:
      - pausedByLabel: rabbitmq.com/pauseReconciliation
        value: "true"
      - when: { has: spec.replicas, in: 0 }
        then:
          - reasonIs: AllReplicasReady
            reasons: ScaledToZero
          - is: ReconcileSuccess
        else:
          - is: [AllReplicasReady, ClusterAvailable]
          - isIfPresent: ReconcileSuccess

  - kinds: "*.rabbitmq.com"
    evidence:
      level: controller
      repository: rabbitmq/messaging-topology-operator
      path: internal/controller/topology_controller.go
      commit: "e736e2df95"
    checks:
      - is: Ready
