project: Tofu Controller
rules:
  - kinds: Terraform.infra.contrib.fluxcd.io
    evidence:
      level: controller
      repository: flux-iac/tofu-controller
      path: api/v1alpha2/terraform_types.go
      commit: "4cb9876f84af"
    stamps:
      - handled: reconcile.fluxcd.io/requestedAt
        at: status.lastHandledReconcileAt
    checks:
      - failsOn: Stalled
      - is: Ready
      # Writing the outputs sets Ready, even while a plan awaits approval.
      - when: { not: { has: spec.approvePlan, in: disable } }
        then:
          - fieldNot: status.plan.pending
      # Health checks run after an apply has set Ready, and a failure leaves Ready as it was.
      - when: { has: spec.healthChecks }
        then:
          - heldBy: HealthCheck=False
          - when: { shows: Apply=True, reasons: TerraformAppliedSucceed }
            then:
              - cel: size(spec.healthChecks) == 0 || status.conditions.exists(c, c.type == "HealthCheck")
                message: its health checks have not run yet
