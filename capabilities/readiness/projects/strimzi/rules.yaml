project: Strimzi
rules:
  - kinds: "*.kafka.strimzi.io"
    evidence:
      level: controller
      repository: strimzi/strimzi-kafka-operator
      path: operator-common/src/main/java/io/strimzi/operator/common/model/StatusUtils.java
      commit: "8541da1e33"
    checks:
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready

  - kinds: Kafka.kafka.strimzi.io
    evidence:
      level: controller
      repository: strimzi/strimzi-kafka-operator
      path: cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/KafkaAssemblyOperator.java
      commit: "8541da1e33"
    checks:
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready
      - sameIfSet: [status.kafkaVersion, spec.kafka.version]
      # It stays Ready while partitions move, and when a change of its nodes is undone.
      - fieldIfSet: status.autoRebalance.state
        in: Idle
      - cel: '!status.conditions.exists(c, has(c.reason) && c.reason == "ScaleDownPreventionCheck")'
        message: a scale-down or a change of roles was undone, because the brokers still hold partitions

  - kinds: KafkaConnector.kafka.strimzi.io
    evidence:
      level: controller
      repository: strimzi/strimzi-kafka-operator
      path: cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/AbstractConnectOperator.java
      commit: "8541da1e33"
    checks:
      - pausedBy: spec.state
        in: [paused, stopped]
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready
      # It is Ready while a failed task restarts, and with old operators even while it is FAILED.
      - fieldIfSet: status.connectorStatus.connector.state
        in: RUNNING
      - eachIfAny: status.connectorStatus.tasks
        checks:
          - fieldIfSet: status.state
            in: RUNNING

  - kinds: KafkaMirrorMaker2.kafka.strimzi.io
    evidence:
      level: controller
      repository: strimzi/strimzi-kafka-operator
      path: cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/KafkaMirrorMaker2AssemblyOperator.java
      commit: "8541da1e33"
    checks:
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready
      - eachIfAny: status.connectors
        checks:
          - fieldIfSet: status.connector.state
            in: RUNNING
          - eachIfAny: status.tasks
            checks:
              - fieldIfSet: status.state
                in: RUNNING

  - kinds: KafkaTopic.kafka.strimzi.io
    evidence:
      level: controller
      repository: strimzi/strimzi-kafka-operator
      path: topic-operator/src/main/java/io/strimzi/operator/topic/BatchingTopicController.java
      commit: "8541da1e33"
    checks:
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready
      - fieldNot: status.replicasChange.state

  # A pool has no Ready condition. Whether its nodes work shows on the Kafka.
  - kinds: KafkaNodePool.kafka.strimzi.io
    evidence:
      level: controller
      repository: strimzi/strimzi-kafka-operator
      path: cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/KafkaReconciler.java
      commit: "8541da1e33"
    checks:
      - isNot: NotReady
      - field: status.replicas
      - counts: status.replicas
        wanted: spec.replicas

  # A template is never run.
  - kinds: KafkaRebalance.kafka.strimzi.io
    evidence:
      level: controller
      repository: strimzi/strimzi-kafka-operator
      path: cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/KafkaRebalanceAssemblyOperator.java
      commit: "8541da1e33"
    checks:
      - when: { annotated: strimzi.io/rebalance-template, value: "true" }
        else:
          - noRequest: strimzi.io/rebalance
            in: refresh
          - pausedByAnnotation: strimzi.io/pause-reconciliation
            value: "true"
          - isNot: NotReady
          - is: Ready
    waives:
      status: A template has none.

  - kinds: StrimziPodSet.core.strimzi.io
    evidence:
      level: controller
      repository: strimzi/strimzi-kafka-operator
      path: cluster-operator/src/main/java/io/strimzi/operator/cluster/operator/assembly/StrimziPodSetController.java
      commit: "8541da1e33"
    checks:
      - isNot: Error
      - counts: [status.readyPods, status.currentPods]
        wanted: status.pods

  - kinds: KafkaAccess.access.strimzi.io
    evidence:
      level: controller
      repository: strimzi/kafka-access-operator
      path: operator/src/main/java/io/strimzi/kafka/access/KafkaAccessReconciler.java
      commit: "8a05fab03b"
    checks:
      - is: Ready
