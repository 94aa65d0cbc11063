project: Koperator
rules:
  - kinds: KafkaCluster.kafka.banzaicloud.io
    evidence:
      level: docs
      repository: banzaicloud/koperator
      path: api/v1beta1
    checks:
      - field: status.state
        in: ClusterRunning
      - eachValue: status.brokersState
        checks:
          - fieldNot: status.configurationState
            in: ConfigOutOfSync

  - kinds: KafkaTopic,KafkaUser.kafka.banzaicloud.io
    evidence:
      level: docs
      repository: banzaicloud/koperator
      path: api/v1alpha1
    checks:
      - field: status.state
        in: created
