project: Koperator
rules:
  - kinds: KafkaCluster.kafka.banzaicloud.io
    evidence:
      level: controller
      repository: banzaicloud/koperator
      path: controllers/kafkacluster_controller.go
      commit: "9b59b31514c84404b67238a2aed9a2a3364bf8b1"
    checks:
      - field: status.state
        in: ClusterRunning
      - eachValue: status.brokersState
        checks:
          - fieldIfSet: status.configurationState
            in: ConfigInSync
          - fieldIfSet: status.perBrokerConfigurationState
            in: PerBrokerConfigInSync
          - fieldIfSet: status.gracefulActionState.cruiseControlState
            in: [GracefulUpscaleSucceeded, GracefulDownscaleSucceeded]
      - cel: spec.brokers.all(b, string(int(b.id)) in status.brokersState)
        message: a broker of the spec has no state yet
    waives:
      generation: Its controller records no generation.

  - kinds: KafkaTopic,KafkaUser.kafka.banzaicloud.io
    evidence:
      level: controller
      repository: banzaicloud/koperator
      path: controllers/kafkatopic_controller.go
      commit: "9b59b31514c84404b67238a2aed9a2a3364bf8b1"
    checks:
      - field: status.state
        in: created
    waives:
      generation: Its controller records no generation.
