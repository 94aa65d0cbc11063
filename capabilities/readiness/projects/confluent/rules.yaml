# The operator's source is not public.
project: Confluent for Kubernetes
rules:
  - kinds: Kafka,Zookeeper,KRaftController,Connect,ControlCenter,KsqlDB,SchemaRegistry,KafkaRestProxy.platform.confluent.io
    evidence:
      level: docs
      repository: confluentinc/confluent-kubernetes-examples
      path: README.md
    checks:
      - pausedByAnnotation: platform.confluent.io/block-reconcile
        value: "true"
      - field: status.phase
        in: RUNNING
      - isNot: platform.confluent.io/rolling
    waives:
      generation: The operator is not public, so no generation in its status is relied on.

  - kinds: KafkaTopic,Schema,SchemaExporter,ConfluentRolebinding,ClusterLink.platform.confluent.io
    evidence:
      level: docs
      repository: confluentinc/confluent-kubernetes-examples
      path: README.md
    checks:
      - pausedByAnnotation: platform.confluent.io/block-reconcile
        value: "true"
      - field: status.state
        in: [CREATED, SUCCEEDED]
      - fieldIfSet: status.appState
        in: Created
    waives:
      generation: The operator is not public, so no generation in its status is relied on.

  - kinds: Connector.platform.confluent.io
    evidence:
      level: docs
      repository: confluentinc/confluent-kubernetes-examples
      path: README.md
    checks:
      - pausedByAnnotation: platform.confluent.io/block-reconcile
        value: "true"
      - field: status.state
        in: [CREATED, SUCCEEDED]
      - fieldIfSet: status.appState
        in: Created
      - field: status.connectorState
        in: RUNNING
      - when: { has: status.failedTasksCount }
        then:
          - field: status.failedTasksCount
            in: 0
    waives:
      generation: The operator is not public, so no generation in its status is relied on.

  - kinds: KafkaRestClass.platform.confluent.io
    evidence:
      level: docs
      repository: confluentinc/confluent-kubernetes-examples
      path: README.md
    checks:
      - pausedByAnnotation: platform.confluent.io/block-reconcile
        value: "true"
      - field: status.kafkaClusterID
    waives:
      generation: The operator is not public, so no generation in its status is relied on.
