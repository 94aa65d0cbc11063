- healthy:
    apiVersion: chaos-mesh.org/v1alpha1
    kind: NetworkChaos
    metadata: { name: delay, generation: 2 }
    spec: { action: delay }
    status:
      experiment: { desiredPhase: Run, containerRecords: [{ id: shop/web, injectedCount: 1 }] }
      conditions:
        - { type: Selected, status: "True" }
        - { type: AllInjected, status: "True" }
        - { type: AllRecovered, status: "False" }
        - { type: Paused, status: "False" }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no Selected }
  broken:
    - why: it selects nothing
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Selected, status: "False" },
                  { type: AllInjected, status: "True" },
                  { type: AllRecovered, status: "True" },
                ],
            },
        }
      says: Selected=False
    - why: it ended without an injection
      with:
        {
          status:
            {
              experiment:
                { desiredPhase: Stop, containerRecords: [{ id: shop/web, injectedCount: 0 }] },
              conditions:
                [{ type: Selected, status: "True" }, { type: AllRecovered, status: "True" }],
            },
        }
      says: injectedCount is 0
  alsoHealthy:
    - why: it has run its course
      with:
        {
          status:
            {
              experiment:
                { desiredPhase: Stop, containerRecords: [{ id: shop/web, injectedCount: 1 }] },
              conditions:
                [
                  { type: Selected, status: "True" },
                  { type: AllInjected, status: "False" },
                  { type: AllRecovered, status: "True" },
                ],
            },
        }

- healthy:
    apiVersion: chaos-mesh.org/v1alpha1
    kind: Schedule
    status:
      time: 2025-03-01T10:00:00Z
  alsoHealthy:
    - why: it has not run yet
      with: { status: null }

- healthy:
    apiVersion: chaos-mesh.org/v1alpha1
    kind: Workflow
    status:
      conditions:
        - Scheduled=True
        - Accomplished=True
  broken:
    - why: it was aborted
      with: { metadata: { annotations: { workflow.chaos-mesh.org/abort: "true" } } }
      state: Failed
      says: Accomplished

- healthy:
    apiVersion: chaos-mesh.org/v1alpha1
    kind: WorkflowNode
    spec: { type: Serial }
    status: { conditions: [Accomplished=True] }
  alsoHealthy:
    - why: its fault ran until the deadline
      with: { spec.type: PodChaos, status.conditions: [ChaosInjected=False, DeadlineExceed=True] }
  broken:
    - why: it was aborted
      with: { status.conditions: [Accomplished=True, Aborted=True] }
      state: Failed
      says: Aborted

- healthy:
    apiVersion: chaos-mesh.org/v1alpha1
    kind: StatusCheck
    status:
      records:
        - outcome: Success
      conditions:
        - Completed=True
        - FailureThresholdExceed=False
        - SuccessThresholdExceed=True
  alsoHealthy:
    - why: it probes without end
      with:
        {
          spec.mode: Continuous,
          status.conditions: [Completed=False, FailureThresholdExceed=False],
        }
  broken:
    - why: it failed too often
      with: { status.conditions: [Completed=True, FailureThresholdExceed=True] }
      state: Failed
      says: FailureThresholdExceed

- healthy:
    apiVersion: chaos-mesh.org/v1alpha1
    kind: RemoteCluster
    status:
      conditions:
        - Installed=True

- healthy:
    apiVersion: chaos-mesh.org/v1alpha1
    kind: PodNetworkChaos
    status:
      observedGeneration: 2
