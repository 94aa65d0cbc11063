- healthy:
    apiVersion: kafka.banzaicloud.io/v1beta1
    kind: KafkaCluster
    metadata: { name: shop, generation: 2 }
    spec: { brokers: [{ id: 0 }] }
    status:
      state: ClusterRunning
      brokersState: { "0": { configurationState: ConfigInSync } }
  stale:
    - why: it has no status yet
      with: { status: null }
      says: is not set
  broken:
    - why: a broker has the old settings
      with: { status: { brokersState: { "0": { configurationState: ConfigOutOfSync } } } }
      says: ConfigOutOfSync
    - why: a broker refused its settings
      with: { status.brokersState: { "0": { perBrokerConfigurationState: PerBrokerConfigError } } }
      says: PerBrokerConfigError
    - why: partitions are moving
      with:
        {
          status.brokersState:
            { "0": { gracefulActionState: { cruiseControlState: GracefulUpscaleRunning } } },
        }
      says: GracefulUpscaleRunning
    - why: a broker was added
      with: { spec.brokers: [{ id: 0 }, { id: 1 }] }
      says: no state yet
  alsoHealthy:
    - why: some states are empty
      with:
        {
          status.brokersState:
            {
              "0":
                {
                  perBrokerConfigurationState: "",
                  gracefulActionState: { cruiseControlState: "" },
                },
            },
        }

- healthy:
    apiVersion: kafka.banzaicloud.io/v1alpha1
    kind: KafkaTopic
    status: { state: created }
