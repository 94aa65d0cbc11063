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
