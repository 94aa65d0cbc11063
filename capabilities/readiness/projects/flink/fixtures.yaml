- healthy:
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
    metadata: { name: shop, generation: 2 }
    spec: { job: { state: running } }
    status:
      lifecycleState: STABLE
      jobManagerDeploymentStatus: READY
      jobStatus: { state: RUNNING }
      reconciliationStatus:
        {
          state: DEPLOYED,
          lastReconciledSpec: '{"resource_metadata":{"metadata":{"generation":2}}}',
        }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it was rolled back
      with: { status: { reconciliationStatus: { state: ROLLED_BACK } } }
      says: ROLLED_BACK
    - why: its job failed
      with: { status: { jobStatus: { state: FAILED } } }
      says: FAILED
  alsoHealthy:
    - why: observedGeneration is ahead of the copy
      with: { metadata: { generation: 3 }, status: { observedGeneration: 3 } }
    - why: the copy is not JSON
      with: { status: { reconciliationStatus: { lastReconciledSpec: "{" } } }
    - why: its job finished long ago
      with: { status: { jobManagerDeploymentStatus: MISSING, jobStatus: { state: FINISHED } } }
