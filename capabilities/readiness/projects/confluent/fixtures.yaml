- healthy:
    apiVersion: platform.confluent.io/v1beta1
    kind: Kafka
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 3 }
    status:
      phase: RUNNING
      readyReplicas: 3
  stale:
    - why: it was scaled
      with: { spec: { replicas: 4 } }
      says: wanted 4
  broken:
    - why: it is rolling
      with: { status: { conditions: [{ type: platform.confluent.io/rolling, status: "True" }] } }
      says: rolling=True

- healthy:
    apiVersion: platform.confluent.io/v1beta1
    kind: Connector
    metadata: { name: shop, generation: 2 }
    spec: { taskMax: 1 }
    status:
      state: CREATED
      connectorState: RUNNING
  broken:
    - why: a task failed
      with: { status: { failedTasksCount: 1 } }
      says: failedTasksCount is 1

- healthy:
    apiVersion: platform.confluent.io/v1beta1
    kind: KafkaTopic
    status: { state: CREATED, appState: Created }
  broken:
    - why: it was refused
      with: { status.state: ERROR }
      says: ERROR

- healthy:
    apiVersion: platform.confluent.io/v1beta1
    kind: KafkaRestClass
    status: { kafkaClusterID: shop }
