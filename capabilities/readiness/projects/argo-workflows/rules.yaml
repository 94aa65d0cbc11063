project: Argo Workflows
rules:
  - kinds: Workflow.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-workflows
      path: pkg/apis/workflow/v1alpha1/workflow_phase.go
    checks:
      - ends: status.phase
        in: Succeeded
        fails: [Failed, Error]

  # It has no status until its first run, or its first error.
  - kinds: CronWorkflow.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-workflows
      path: pkg/apis/workflow/v1alpha1/cron_workflow_types.go
    checks:
      - isNot: [SpecError, SubmissionError]
      - pausedBy: status.phase
        in: Stopped
    waives:
      status: It has none until its first run, or its first error.

  - kinds: WorkflowTemplate,ClusterWorkflowTemplate,WorkflowEventBinding.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-workflows
      path: manifests/base/crds/minimal
    checks: []
