project: KubeVela
rules:
  # A workflow that has used up its retries runs again only after an edit or a restart.
  - kinds: Application.core.oam.dev
    evidence:
      level: controller
      repository: kubevela/kubevela
      path: pkg/controller/core.oam.dev/v1beta1/application/application_controller.go
      commit: "5a44b5f10c59"
    checks:
      - pausedBy: status.status
        in: workflowSuspending
      - ends: status.status
        in: running
        fails: workflowFailed
      - eachIfAny: status.services
        checks:
          - field: status.healthy
            in: true
          - eachIfAny: status.traits
            checks:
              - field: status.healthy
                in: true

  - kinds: ComponentDefinition,TraitDefinition,PolicyDefinition,WorkflowStepDefinition.core.oam.dev
    evidence:
      level: controller
      repository: kubevela/kubevela
      path: pkg/controller/core.oam.dev/v1beta1/core
      commit: "5a44b5f10c"
    checks:
      - heldBy: Synced=False
      # latestRevision is written first, before the schema is generated, which can fail.
      - field: status.configMapRef
    waives:
      generation: Its status records no generation.

  - kinds: Policy,Workflow,WorkloadDefinition,ScopeDefinition.core.oam.dev
    evidence:
      level: docs
      repository: kubevela/kubevela
      path: charts/vela-core/crds
    checks: []

  - kinds: WorkflowRun.core.oam.dev
    evidence:
      level: controller
      repository: kubevela/workflow
      path: controllers/workflowrun_controller.go
      commit: "1083863d28"
    checks:
      - ends: status.status
        in: succeeded
        fails: [failed, terminated]
    waives:
      generation: Its status records no generation.
