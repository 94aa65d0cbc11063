project: Tofu Controller
rules:
  - kinds: Terraform.infra.contrib.fluxcd.io
    evidence:
      level: docs
      repository: flux-iac/tofu-controller
      path: api/v1alpha2/terraform_types.go
    stamps:
      - handled: reconcile.fluxcd.io/requestedAt
        at: status.lastHandledReconcileAt
    checks:
      - failsOn: Stalled
      - is: Ready
      # A failed health check leaves Ready as it was.
      - when: { has: spec.healthChecks }
        then:
          # None of these conditions is False. Unknown passes, and so does an old stamp.
          - heldBy: HealthCheck=False
