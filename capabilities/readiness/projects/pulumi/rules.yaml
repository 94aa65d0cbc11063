project: Pulumi
rules:
  - kinds: Stack.pulumi.com
    evidence:
      level: controller
      repository: pulumi/pulumi-kubernetes-operator
      path: operator/internal/controller/pulumi/stack_controller.go
      commit: "475dbc6c9d34"
    stamps:
      - handled: pulumi.com/reconciliation-request
        at: status.observedReconcileRequest
    checks:
      # A failed update is retried with backoff, and a missing source may still appear.
      - heldBy: Stalled
        reasons: [UpdateFailed, SourceUnavailable]
      - failsOn: Stalled
      - isNot: Reconciling
      - is: Ready

  - kinds: Program.pulumi.com
    evidence:
      level: controller
      repository: pulumi/pulumi-kubernetes-operator
      path: operator/internal/controller/pulumi/program_controller.go
      commit: "475dbc6c9d34"
    checks:
      - field: status.artifact

  - kinds: Workspace.auto.pulumi.com
    evidence:
      level: controller
      repository: pulumi/pulumi-kubernetes-operator
      path: operator/internal/controller/auto/workspace_controller.go
      commit: "475dbc6c9d34"
    checks:
      - is: Ready

  - kinds: Update.auto.pulumi.com
    evidence:
      level: controller
      repository: pulumi/pulumi-kubernetes-operator
      path: operator/internal/controller/auto/update_controller.go
      commit: "475dbc6c9d34"
    checks:
      - failsOn: Failed
      - is: Complete
