project: Argo Workflows
rules:
  - kinds: Workflow.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-workflows
      path: workflow/controller/operator.go
      commit: "f016ad89eb269d282aec06dc491c29f396a38df4"
    checks:
      - when: { has: status.phase, in: [Succeeded, Failed, Error] }
        else:
          - pausedBy: spec.suspend
            in: true
      - ends: status.phase
        in: Succeeded
        fails: [Failed, Error]
    waives:
      paused: Suspending one that has ended changes nothing.
      status.nodes: A step may fail and be retried, or be allowed to fail.
      condition=MetricsError: A metric that could not be emitted does not change the outcome.
      condition=ArtifactGCError: Artifacts are collected after the outcome.
      generation: It runs once, and records no generation.

  # It has no status until its first run, or its first error.
  - kinds: CronWorkflow.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-workflows
      path: workflow/cron/operator.go
      commit: "f016ad89eb269d282aec06dc491c29f396a38df4"
    checks:
      - isNot: [SpecError, SubmissionError]
      - pausedBy: status.phase
        in: Stopped
    waives:
      status: It has none until its first run, or its first error.
      generation: Its controller records no generation.

  - kinds: WorkflowTemplate,ClusterWorkflowTemplate,WorkflowEventBinding.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-workflows
      path: pkg/apis/workflow/v1alpha1
      commit: "f016ad89eb269d282aec06dc491c29f396a38df4"
    checks: []
