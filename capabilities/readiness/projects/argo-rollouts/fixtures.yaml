- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata:
      { name: shop, generation: 2, annotations: { rollout.argoproj.io/workload-generation: "5" } }
    spec: { replicas: 2, workloadRef: { kind: Deployment, name: shop } }
    status: { observedGeneration: "2", workloadObservedGeneration: "5", phase: Healthy }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
    - why: its Deployment was edited
      with: { metadata: { annotations: { rollout.argoproj.io/workload-generation: "6" } } }
      says: "generation 6 of its workload"
  broken:
    - why: it was aborted
      with: { status: { abort: true } }
      says: "abort"
    - why: it waits at a step
      with: { status: { controllerPause: true, phase: Paused } }
      says: "paused"
  alsoHealthy:
    - why: it has all its conditions
      with:
        {
          status.conditions:
            [
              Available=True:AvailableReason,
              Progressing=True:NewReplicaSetAvailable,
              Healthy=True,
              Completed=True,
              Paused=False,
            ],
        }

- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: AnalysisRun
    metadata: { name: shop, generation: 2 }
    status: { phase: Successful }
  broken:
    - why: a metric failed
      with: { status: { phase: Failed } }
      state: Failed
      says: "phase is Failed"
    - why: it was stopped at once
      with: { spec.terminate: true }
      says: "terminated before"
  alsoHealthy:
    - why: it ran in the background until the rollout ended
      with: { spec.terminate: true, status.metricResults: [{ phase: Successful, successful: 4 }] }
    - why: one measurement failed, within the limit
      with:
        {
          status.metricResults:
            [{ phase: Successful, measurements: [{ phase: Failed }, { phase: Successful }] }],
        }

- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: RolloutManager
    status:
      { phase: Available, rolloutController: Available, conditions: [Reconciled=True:Success] }
