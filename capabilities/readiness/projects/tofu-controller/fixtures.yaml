- healthy:
    apiVersion: infra.contrib.fluxcd.io/v1alpha2
    kind: Terraform
    metadata: { name: network, generation: 2 }
    spec: { approvePlan: auto }
    status:
      observedGeneration: 2
      conditions:
        - { type: Ready, status: "True", reason: NoDrift }
        - { type: Plan, status: "False", reason: TerraformPlannedNoChanges }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - why: a run is requested
      with: { metadata: { annotations: { reconcile.fluxcd.io/requestedAt: now } } }
      says: not been handled
  broken:
    - why: a plan awaits approval
      with:
        {
          status:
            { conditions: [{ type: Ready, status: Unknown, reason: TerraformPlannedWithChanges }] },
        }
      says: PlannedWithChanges
    - why: a health check fails
      with:
        {
          spec: { healthChecks: [{ name: web }] },
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: HealthCheck, status: "False", reason: HealthChecksFailed },
                ],
            },
        }
      says: HealthChecksFailed

    - why: it is applied, but not yet checked
      with:
        {
          spec.healthChecks: [{ name: web }],
          status.conditions: [Ready=True, Apply=True:TerraformAppliedSucceed],
        }
      says: have not run
    - why: its outputs were written while a plan awaits approval
      with:
        {
          spec.approvePlan: null,
          status.plan: { pending: plan-main-b8e362c206 },
          status.conditions:
            [Ready=True:TerraformOutputsWritten, Plan=True:TerraformPlannedWithChanges],
        }
      says: plan-main-b8e362c206
  alsoHealthy:
    - why: it only detects drift, so an earlier plan is never applied
      with: { spec.approvePlan: disable, status.plan: { pending: plan-main-b8e362c206 } }
