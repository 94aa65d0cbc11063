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
