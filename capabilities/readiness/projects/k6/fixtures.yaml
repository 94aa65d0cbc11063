- healthy:
    apiVersion: k6.io/v1alpha1
    kind: TestRun
    metadata: { name: load, generation: 2 }
    spec: { parallelism: 2, paused: "true" }
    status:
      stage: finished
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: stage is not set
  broken:
    - why: it is running
      with: { status: { stage: started } }
      says: started
    - why: it broke
      with: { status: { stage: error } }
      state: Failed
      says: error
    - why: it was aborted
      with: { status: { conditions: [{ type: CloudTestRunAborted, status: "True" }] } }
      says: Aborted

- healthy:
    apiVersion: k6.io/v1alpha1
    kind: PrivateLoadZone
    status:
      conditions:
        - PLZRegistered=True
