- healthy:
    apiVersion: rds.aws.upbound.io/v1beta1
    kind: Instance
    metadata: { name: orders, generation: 2 }
    spec: { forProvider: { region: eu-west-1 } }
    status:
      conditions:
        - { type: Ready, status: "True", reason: Available, observedGeneration: 2 }
        - { type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 2 }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - { why: it is not reconciled yet, with: { status: null }, says: no Ready }
  broken:
    - why: an update runs in the background
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Synced, status: "True" },
                  { type: AsyncOperation, status: "False", reason: Ongoing },
                ],
            },
        }
      says: Ongoing
    - why: the update failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Synced, status: "True" },
                  { type: LastAsyncOperation, status: "False", reason: AsyncUpdateFailure },
                ],
            },
        }
      says: AsyncUpdateFailure
    - why: it is paused
      with: { metadata: { annotations: { crossplane.io/paused: "true" } } }
      says: paused

- healthy:
    apiVersion: pkg.crossplane.io/v1
    kind: Provider
    metadata: { name: sql, generation: 2 }
    spec: { package: "example.com/sql:v2" }
    status:
      currentIdentifier: "example.com/sql:v2"
      conditions:
        - { type: Installed, status: "True", observedGeneration: 2 }
        - { type: Healthy, status: "True", observedGeneration: 2 }
  stale:
    - why: the package was changed
      with: { spec: { package: "example.com/sql:v3" } }
      says: "currentIdentifier is example.com/sql:v2"
  broken:
    - why: it is unhealthy
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Installed, status: "True" },
                  { type: Healthy, status: "False", reason: UnhealthyPackageRevision },
                ],
            },
        }
      says: Healthy=False

- healthy:
    apiVersion: pkg.crossplane.io/v1
    kind: ProviderRevision
    metadata: { name: sql-1a2b, generation: 2 }
    spec: { desiredState: Active }
    status:
      conditions:
        - { type: RevisionHealthy, status: "True", observedGeneration: 2 }
        - { type: RuntimeHealthy, status: "True", observedGeneration: 2 }
  stale:
    - why: its runtime has not reported
      with: { status: { conditions: [{ type: RevisionHealthy, status: "True" }] } }
      says: no RuntimeHealthy
  alsoHealthy:
    - why: it is of version 1
      with: { status: { conditions: [{ type: Healthy, status: "True" }] } }
    - why: it is inactive
      with:
        {
          spec: { desiredState: Inactive },
          status: { conditions: [{ type: RevisionHealthy, status: "True" }] },
        }

- healthy:
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositeResourceDefinition
    metadata: { name: xdbs.example.com, generation: 2 }
    spec: { claimNames: { kind: Db } }
    status:
      conditions:
        - { type: Established, status: "True", observedGeneration: 2 }
        - { type: Offered, status: "True", observedGeneration: 2 }
  broken:
    - why: its claim is not served
      with: { status: { conditions: [{ type: Established, status: "True" }] } }
      says: no Offered

- healthy:
    apiVersion: apiextensions.crossplane.io/v1alpha1
    kind: ManagedResourceDefinition
    metadata: { name: queues.example.com, generation: 2 }
    spec: { state: Active }
    status: { conditions: [{ type: Established, status: "True", observedGeneration: 2 }] }
  broken:
    - why: it is inactive
      with:
        {
          status:
            {
              conditions: [{ type: Established, status: "False", reason: InactiveManagedResource }],
            },
        }
      says: Inactive

- healthy:
    apiVersion: ops.crossplane.io/v1alpha1
    kind: Operation
    metadata: { name: rotate, generation: 2 }
    spec: { mode: Pipeline }
    status:
      conditions:
        - { type: Synced, status: "True", observedGeneration: 2 }
        - { type: Succeeded, status: "True", observedGeneration: 2 }
  broken:
    - why: it is being retried
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Synced, status: "False", reason: ReconcileError },
                  { type: Succeeded, status: Unknown },
                ],
            },
        }
      says: ReconcileError
    - why: its retries are used up
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Synced, status: "True" },
                  { type: Succeeded, status: "False", reason: PipelineError },
                ],
            },
        }
      state: Failed
      says: PipelineError

- healthy:
    apiVersion: ops.crossplane.io/v1alpha1
    kind: CronOperation
    metadata: { name: nightly, generation: 2 }
    spec: { schedule: "0 2 * * *" }
    status:
      conditions:
        - { type: Synced, status: "True", observedGeneration: 2 }
        - { type: Scheduling, status: "True", observedGeneration: 2 }
  broken:
    - why: its schedule is invalid
      with:
        { status: { conditions: [{ type: Scheduling, status: "False", reason: ScheduleInvalid }] } }
      says: ScheduleInvalid

- healthy:
    apiVersion: protection.crossplane.io/v1beta1
    kind: Usage
    metadata: { name: keep-db, generation: 2 }
    spec: { reason: in use }
    status:
      { conditions: [{ type: Ready, status: "True", reason: Available, observedGeneration: 2 }] }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no Ready }

- healthy:
    apiVersion: aws.m.upbound.io/v1beta1
    kind: ClusterProviderConfig
    metadata: { name: default, generation: 2 }
    spec: { credentials: { source: IRSA } }
  alsoHealthy:
    - { why: it has users, with: { status: { users: 4 } } }

- healthy:
    apiVersion: helm.crossplane.io/v1beta1
    kind: ProviderConfigUsage
    metadata: { name: release-1, generation: 2 }

- healthy:
    apiVersion: helm.crossplane.io/v1beta1
    kind: ProviderConfig
    status: { users: 2 }
  alsoHealthy:
    - why: it has no users
      with: { status: null }

- healthy:
    apiVersion: pkg.crossplane.io/v1
    kind: ConfigurationRevision
    status: { conditions: [RevisionHealthy=True@2] }

- healthy:
    apiVersion: pkg.crossplane.io/v1beta1
    kind: Lock
    status: { conditions: [Resolved=True@2] }
  broken:
    - why: a dependency is missing
      with: { status.conditions: [Resolved=False@2] }
      says: Resolved=False

- healthy:
    apiVersion: apiextensions.crossplane.io/v1
    kind: CompositionRevision
    status: { conditions: [Synced=True@2, ValidPipeline=True@2] }

- healthy:
    apiVersion: apiextensions.crossplane.io/v1alpha1
    kind: ManagedResourceActivationPolicy
    status: { conditions: [Healthy=True@2] }

- healthy:
    apiVersion: ops.crossplane.io/v1alpha1
    kind: WatchOperation
    status: { conditions: [Synced=True@2, Watching=True@2] }
