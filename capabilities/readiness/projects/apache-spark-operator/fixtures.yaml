- healthy:
    apiVersion: spark.apache.org/v1
    kind: SparkApplication
    metadata: { name: shop, generation: 2 }
    spec: { mainClass: shop.Report }
    status:
      currentState: { currentStateSummary: ResourceReleased }
      stateTransitionHistory:
        {
          "9": { currentStateSummary: RunningHealthy },
          "10": { currentStateSummary: Succeeded },
          "11": { currentStateSummary: ResourceReleased },
        }
  stale:
    - why: it has no status yet
      with: { status: null }
      says: is not set
  broken:
    - why: it was released after a failure
      with: { status: { stateTransitionHistory: { "10": { currentStateSummary: DriverEvicted } } } }
      state: Failed
      says: DriverEvicted
    - why: it has no history
      with: { status: { stateTransitionHistory: null } }
      says: no success

- healthy:
    apiVersion: spark.apache.org/v1
    kind: SparkCluster
    status:
      currentState:
        currentStateSummary: RunningHealthy
