- healthy:
    apiVersion: batch.volcano.sh/v1alpha1
    kind: Job
    metadata: { name: shop, generation: 2 }
    spec: { minAvailable: 2 }
    status:
      state: { phase: Completed }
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
