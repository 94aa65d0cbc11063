- healthy:
    apiVersion: kafka.strimzi.io/v1beta2
    kind: Kafka
    metadata: { name: shop, generation: 2 }
    spec: { kafka: { version: 3.9.0 } }
    status:
      observedGeneration: 2
      kafkaVersion: 3.9.0
      conditions: [{ type: Warning, status: "True" }, { type: Ready, status: "True" }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: partitions are moving
      with: { status.autoRebalance: { state: RebalanceOnScaleUp } }
      says: RebalanceOnScaleUp
    - why: a scale-down was undone
      with: { status.conditions: ["Warning=True:ScaleDownPreventionCheck", Ready=True] }
      says: still hold partitions
    - why: it runs the old version
      with: { status: { kafkaVersion: 3.8.0 } }
      says: kafkaVersion is 3.8.0
  alsoHealthy:
    - why: no partitions are moving
      with: { status.autoRebalance: { state: Idle } }

- healthy:
    apiVersion: kafka.strimzi.io/v1beta2
    kind: KafkaConnector
    metadata: { name: shop, generation: 2 }
    spec: { tasksMax: 1 }
    status:
      observedGeneration: 2
      conditions: [{ type: Ready, status: "True" }]
      connectorStatus: { connector: { state: RUNNING }, tasks: [{ id: 0, state: RUNNING }] }
  broken:
    - why: a task restarts
      with: { status.connectorStatus.tasks: [{ id: 0, state: RESTARTING }] }
      says: RESTARTING
    - why: a task failed
      with: { status: { connectorStatus: { tasks: [{ id: 0, state: FAILED }] } } }
      says: FAILED

- healthy:
    apiVersion: kafka.strimzi.io/v1beta2
    kind: KafkaNodePool
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 3 }
    status:
      observedGeneration: 2
      replicas: 3
      conditions: []
  stale:
    - why: it has no status yet
      with: { status: null }
      says: is not set
  broken:
    - why: a scale-down was refused
      with: { spec: { replicas: 2 } }
      says: wanted 2

- healthy:
    apiVersion: kafka.strimzi.io/v1beta2
    kind: KafkaRebalance
    metadata: { name: shop, generation: 2 }
    spec: { mode: full }
    status:
      observedGeneration: 2
      conditions: [{ type: Ready, status: "True" }]
  stale:
    - why: a refresh was asked for
      with: { metadata: { annotations: { strimzi.io/rebalance: refresh } } }
      says: not been handled
  broken:
    - why: it waits for approval
      with: { status: { conditions: [{ type: ProposalReady, status: "True" }] } }
      says: ProposalReady
  alsoHealthy:
    - why: it is a template
      with: { metadata: { annotations: { strimzi.io/rebalance-template: "true" } }, status: null }

- healthy:
    apiVersion: core.strimzi.io/v1beta2
    kind: StrimziPodSet
    metadata: { name: shop, generation: 2 }
    spec: { selector: {} }
    status:
      observedGeneration: 2
      pods: 3
      readyPods: 3
      currentPods: 3
  broken:
    - why: a pod has the old spec
      with: { status: { currentPods: 2 } }
      says: currentPods is 2

- healthy:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaConnect
    spec: { replicas: 2 }
    status: { observedGeneration: 2, conditions: [Ready=True], replicas: 2 }

- healthy:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaMirrorMaker2
    spec: { replicas: 1 }
    status:
      {
        observedGeneration: 2,
        conditions: [Ready=True],
        connectors: [{ connector: { state: RUNNING }, tasks: [{ id: 0, state: RUNNING }] }],
      }

- healthy:
    apiVersion: kafka.strimzi.io/v1
    kind: KafkaTopic
    spec: { partitions: 3, replicas: 3 }
    status: { observedGeneration: 2, conditions: [Ready=True], topicName: orders }
  broken:
    - why: its replicas are changing
      with: { status.replicasChange: { state: ongoing } }
      says: ongoing

- healthy:
    apiVersion: access.strimzi.io/v1alpha1
    kind: KafkaAccess
    status: { observedGeneration: 2, conditions: [Ready=True], binding: { name: shop } }
