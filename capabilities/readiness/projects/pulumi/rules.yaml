project: Pulumi
rules:
  - kinds: Stack.pulumi.com
    evidence:
      level: docs
      repository: pulumi/pulumi-kubernetes-operator
      path: operator/api/pulumi/v1/stack_types.go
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
      level: docs
      repository: pulumi/pulumi-kubernetes-operator
      path: operator/api/pulumi/v1/program_types.go
    checks:
      - field: status.artifact

  - kinds: Workspace.auto.pulumi.com
    evidence:
      level: docs
      repository: pulumi/pulumi-kubernetes-operator
      path: operator/api/auto/v1alpha1/workspace_types.go
    checks:
      - is: Ready

  - kinds: Update.auto.pulumi.com
    evidence:
      level: docs
      repository: pulumi/pulumi-kubernetes-operator
      path: operator/api/auto/v1alpha1/update_types.go
    checks:
      - failsOn: Failed
      - is: Complete
