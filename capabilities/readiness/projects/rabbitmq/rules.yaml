project: RabbitMQ
rules:
  # NoWarnings is False for advice, such as a memory request that differs from the limit.
  - kinds: RabbitmqCluster.rabbitmq.com
    evidence:
      level: docs
      repository: rabbitmq/cluster-operator
      path: api/v1beta1/rabbitmqcluster_status.go
    checks:
      - pausedByLabel: rabbitmq.com/pauseReconciliation
        value: "true"
      - is: [AllReplicasReady, ClusterAvailable]
      - isIfPresent: ReconcileSuccess

  - kinds: "*.rabbitmq.com"
    evidence:
      level: docs
      repository: rabbitmq/messaging-topology-operator
      path: api/v1beta1/conditions.go
    checks:
      - is: Ready
