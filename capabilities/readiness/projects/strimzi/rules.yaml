project: Strimzi
rules:
  - kinds: "*.kafka.strimzi.io"
    evidence:
      level: docs
      repository: strimzi/strimzi-kafka-operator
      path: operator-common/src/main/java/io/strimzi/operator/common/model/StatusUtils.java
    checks:
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready

  - kinds: Kafka.kafka.strimzi.io
    evidence:
      level: docs
      repository: strimzi/strimzi-kafka-operator
      path: api/src/main/java/io/strimzi/api/kafka/model/kafka/KafkaStatus.java
    checks:
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready
      - sameIfSet: [status.kafkaVersion, spec.kafka.version]

  - kinds: KafkaConnector.kafka.strimzi.io
    evidence:
      level: docs
      repository: strimzi/strimzi-kafka-operator
      path: api/src/main/java/io/strimzi/api/kafka/model/connector
    checks:
      - pausedBy: spec.state
        in: [paused, stopped]
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready
      # Old operators report Ready once Kafka Connect has accepted a connector, even if it then fails.
      - fieldNot: status.connectorStatus.connector.state
        in: [FAILED, UNASSIGNED]
      - eachIfAny: status.connectorStatus.tasks
        checks:
          - fieldNot: status.state
            in: [FAILED, UNASSIGNED]

  - kinds: KafkaMirrorMaker2.kafka.strimzi.io
    evidence:
      level: docs
      repository: strimzi/strimzi-kafka-operator
      path: api/src/main/java/io/strimzi/api/kafka/model/mirrormaker2
    checks:
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready
      - eachIfAny: status.connectors
        checks:
          - fieldNot: status.connector.state
            in: [FAILED, UNASSIGNED]
          - eachIfAny: status.tasks
            checks:
              - fieldNot: status.state
                in: [FAILED, UNASSIGNED]

  - kinds: KafkaTopic.kafka.strimzi.io
    evidence:
      level: docs
      repository: strimzi/strimzi-kafka-operator
      path: api/src/main/java/io/strimzi/api/kafka/model/topic
    checks:
      - pausedByAnnotation: strimzi.io/pause-reconciliation
        value: "true"
      - isNot: NotReady
      - is: Ready
      - fieldNot: status.replicasChange.state

  # A pool has no Ready condition. Whether its nodes work shows on the Kafka.
  - kinds: KafkaNodePool.kafka.strimzi.io
    evidence:
      level: docs
      repository: strimzi/strimzi-kafka-operator
      path: api/src/main/java/io/strimzi/api/kafka/model/nodepool/KafkaNodePoolStatus.java
    checks:
      - isNot: NotReady
      - field: status.replicas
      - counts: status.replicas
        wanted: spec.replicas

  # A template is never run.
  - kinds: KafkaRebalance.kafka.strimzi.io
    evidence:
      level: docs
      repository: strimzi/strimzi-kafka-operator
      path: api/src/main/java/io/strimzi/api/kafka/model/rebalance/KafkaRebalanceState.java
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
      level: docs
      repository: strimzi/strimzi-kafka-operator
      path: api/src/main/java/io/strimzi/api/kafka/model/podset/StrimziPodSetStatus.java
    checks:
      - isNot: Error
      - counts: [status.readyPods, status.currentPods]
        wanted: status.pods

  - kinds: KafkaAccess.access.strimzi.io
    evidence:
      level: docs
      repository: strimzi/kafka-access-operator
      path: api
    checks:
      - is: Ready
