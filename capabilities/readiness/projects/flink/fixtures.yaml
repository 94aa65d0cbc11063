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

- healthy:
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkDeployment
    spec: { flinkVersion: v1_20 }
    status:
      {
        observedGeneration: 2,
        lifecycleState: STABLE,
        jobManagerDeploymentStatus: READY,
        reconciliationStatus: { state: DEPLOYED },
      }
  broken:
    - why: a session cluster has lost its JobManager
      with: { status: { jobManagerDeploymentStatus: MISSING, jobStatus: { state: FINISHED } } }
      says: MISSING

- healthy:
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkSessionJob
    spec: { job: { state: running } }
    status:
      {
        observedGeneration: 2,
        lifecycleState: STABLE,
        jobStatus: { state: RUNNING },
        reconciliationStatus: { state: DEPLOYED },
      }
  broken:
    - why: its job restarts
      with: { status.jobStatus.state: RESTARTING }
      says: RESTARTING

- healthy:
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkBlueGreenDeployment
    status: { blueGreenState: ACTIVE_GREEN, jobStatus: { state: RUNNING } }
  broken:
    - why: its transition was abandoned
      with: { status.jobStatus.state: FAILING }
      says: FAILING

- healthy:
    apiVersion: flink.apache.org/v1beta1
    kind: FlinkStateSnapshot
    status: { state: COMPLETED }
