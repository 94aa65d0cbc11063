- healthy:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: SparkApplication
    metadata: { name: shop, generation: 2 }
    spec: { type: Scala }
    status:
      applicationState: { state: COMPLETED }
  stale:
    - why: it has no status yet
      with: { status: null }
      says: is not set
  broken:
    - why: a batch job still runs
      with: { status: { applicationState: { state: RUNNING } } }
      says: waiting for COMPLETED
    - why: it failed
      with: { status: { applicationState: { state: FAILED } } }
      state: Failed
      says: FAILED
    - why: a streaming job has no executor
      with:
        {
          spec: { restartPolicy: { type: Always } },
          status: { applicationState: { state: RUNNING }, executorState: { a: PENDING } },
        }
      says: no executor
  alsoHealthy:
    - why: "it always restarts, and runs"
      with:
        {
          spec: { restartPolicy: { type: Always } },
          status:
            { applicationState: { state: RUNNING }, executorState: { a: FAILED, b: RUNNING } },
        }
    - why: "it scales as a streaming job, and runs"
      with:
        {
          spec: { sparkConf: { spark.streaming.dynamicAllocation.enabled: "true" } },
          status: { applicationState: { state: RUNNING } },
        }

- healthy:
    apiVersion: sparkoperator.k8s.io/v1beta2
    kind: ScheduledSparkApplication
    status: { scheduleState: Scheduled }
  broken:
    - why: its schedule does not parse
      with: { status.scheduleState: FailedValidation }
      says: FailedValidation

- healthy:
    apiVersion: sparkoperator.k8s.io/v1alpha1
    kind: SparkConnect
    status: { state: Ready, conditions: [ServerPodReady=True] }
