- healthy:
    apiVersion: actions.github.com/v1alpha1
    kind: AutoscalingRunnerSet
    metadata: { name: shop, generation: 2 }
    spec: { minRunners: 1 }
    status: { currentRunners: 1, runningEphemeralRunners: 1, failedEphemeralRunners: 0 }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "not registered"
  broken:
    - why: runners fail
      with: { status: { failedEphemeralRunners: 1 } }
      says: "failedEphemeralRunners is 1"
    - why: its runner has not started
      with: { status: { runningEphemeralRunners: 0 } }
      says: "is 0"
    - why: it is outdated
      with: { status: { phase: Outdated } }
      says: "Outdated"
  alsoHealthy:
    - why: it is idle, with no status
      with:
        {
          metadata: { annotations: { runner-scale-set-id: "7" } },
          spec: { minRunners: 0 },
          status: null,
        }

- healthy:
    apiVersion: actions.summerwind.dev/v1alpha1
    kind: RunnerDeployment
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 2 }
    status: { desiredReplicas: 2, readyReplicas: 2, updatedReplicas: 2 }
  stale:
    - why: it was scaled
      with: { spec: { replicas: 3 } }
      says: "is 3"

- healthy:
    apiVersion: actions.github.com/v1alpha1
    kind: AutoscalingRunnerSet
    spec: { minRunners: 1 }
    status: { phase: Running, currentRunners: 1, runningEphemeralRunners: 1 }
  broken:
    - why: its first runner is pending
      with: { status.runningEphemeralRunners: null, status.pendingEphemeralRunners: 1 }
      says: is 0

- healthy:
    apiVersion: actions.summerwind.dev/v1alpha1
    kind: RunnerDeployment
    status:
      {
        desiredReplicas: 2,
        replicas: 2,
        readyReplicas: 2,
        availableReplicas: 2,
        updatedReplicas: 2,
      }
  broken:
    - why: only the old runners are ready
      with: { status.replicas: 4 }
      says: status.replicas

- healthy:
    apiVersion: actions.summerwind.dev/v1alpha1
    kind: Runner
    status: { phase: Running, ready: true }

- healthy:
    apiVersion: actions.summerwind.dev/v1alpha1
    kind: HorizontalRunnerAutoscaler
    status: { desiredReplicas: 0 }
