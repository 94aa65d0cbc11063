- healthy:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: { name: worker, generation: 2 }
    spec: { triggers: [{ type: kafka }, { type: cron }] }
    status:
      triggersTypes: "kafka,cron"
      conditions:
        - { type: Ready, status: "True" }
        - { type: Active, status: "False" }
        - { type: Fallback, status: "False" }
        - { type: Paused, status: Unknown }
  stale:
    - why: a trigger was replaced
      with: { spec: { triggers: [{ type: redis }] } }
      says: lacks redis
  broken:
    - why: it falls back
      with:
        {
          status:
            { conditions: [{ type: Ready, status: "True" }, { type: Fallback, status: "True" }] },
        }
      says: Fallback
    - why: it is paused
      with: { metadata: { annotations: { autoscaling.keda.sh/paused-replicas: "0" } } }
      says: paused
    - why: its HPA gets no metrics
      with:
        { status.conditions: [Ready=True, Active=False, HPAActive=False:FailedGetExternalMetric] }
      says: "FailedGetExternalMetric"
    - why: its triggers have not been polled
      with: { status.conditions: [Ready=True, Active=Unknown] }
      says: "Active=Unknown"
    - why: a trigger fails, below the threshold of its fallback
      with:
        {
          spec.fallback: { failureThreshold: 3, replicas: 2 },
          status.health: { s0-kafka: { status: Failing, numberOfFailures: 1 } },
        }
      says: "Failing"
  alsoHealthy:
    - why: KEDA does not list trigger types
      with: { status: { triggersTypes: null } }
    - why: it has a fallback that it does not need
      with:
        {
          spec.fallback: { failureThreshold: 3, replicas: 2 },
          status.health: { s0-kafka: { status: Happy, numberOfFailures: 0 } },
        }
    - why: it is scaled to zero
      with: { status.conditions: [Ready=True, Active=False, HPAActive=True:ScalingDisabled] }
    - why: it is a ScaledJob
      with:
        {
          kind: ScaledJob,
          status.conditions:
            [Ready=True:ScaledJobReady, Active=True, Fallback=Unknown, Paused=False],
        }

- healthy:
    apiVersion: keda.sh/v1alpha1
    kind: TriggerAuthentication
    metadata: { name: kafka, generation: 2 }
    spec: { podIdentity: { provider: aws } }

- healthy:
    apiVersion: http.keda.sh/v1alpha1
    kind: HTTPScaledObject
    metadata: { name: shop, generation: 2 }
    spec: { hosts: [shop.example.com] }
    status:
      conditions:
        - { type: Ready, status: "True", reason: Reconciled, observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: its last attempt failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Ready, status: "False", reason: ErrorCreatingAppScaledObject },
                ],
            },
        }
      says: ErrorCreating
  alsoHealthy:
    - why: it keeps its history
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: Unknown, reason: PendingCreation },
                  { type: Ready, status: "True", reason: HTTPScaledObjectIsReady },
                ],
            },
        }

- healthy:
    apiVersion: eventing.keda.sh/v1alpha1
    kind: CloudEventSource
    status: { conditions: [Active=True] }
