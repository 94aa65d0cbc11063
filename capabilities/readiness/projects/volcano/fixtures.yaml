- healthy:
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: { name: shop, generation: 2 }
    spec: { minAvailable: 2 }
    status:
      state: { phase: Completed }
      conditions: [{ status: Pending }, { status: Running }, { status: Completed }]
  stale:
    - why: it has no status yet
      with: { status: null }
      says: is not set
  broken:
    - why: it was terminated
      with: { status: { state: { phase: Terminated } } }
      state: Failed
      says: Terminated
    - why: it was aborted
      with: { status: { state: { phase: Aborted } } }
      says: Aborted

- healthy:
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: Queue
    status:
      state: Open

- healthy:
    apiVersion: scheduling.volcano.sh/v1beta1
    kind: PodGroup
    spec: { minMember: 2 }
    status:
      phase: Running
      running: 2
      conditions:
        - Unschedulable=True
        - Scheduled=True
  alsoHealthy:
    - why: its pods succeeded
      with: { status: { phase: Completed, running: 0, succeeded: 2 } }
  broken:
    - why: its pods are only scheduled
      with: { status.running: 0 }
      says: minMember
    - why: its pods failed
      with: { status: { phase: Completed, running: 0, failed: 2 } }
      says: minMember

- healthy:
    apiVersion: flow.volcano.sh/v1alpha1
    kind: JobFlow
    status:
      state:
        phase: Succeed
      completedJobs:
        - a
      jobStatusList:
        - name: a
          state: Completed
          runningHistories:
            - state: Pending
            - state: Completed
