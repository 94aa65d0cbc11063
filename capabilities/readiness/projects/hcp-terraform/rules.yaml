project: HCP Terraform operator
rules:
  - kinds: Workspace.app.terraform.io
    evidence:
      level: controller
      repository: hashicorp/hcp-terraform-operator
      path: internal/controller/workspace_controller.go
      commit: "6c975cbee8ff"
    checks:
      - pausedByAnnotation: app.terraform.io/paused
        value: "true"
      - noRequest: workspace.app.terraform.io/run-new
        in: "true"
      - field: status.workspaceID
      - when: { has: status.runStatus.status }
        then:
          - field: status.runStatus.status
            in: [applied, planned_and_finished]

  - kinds: Module.app.terraform.io
    evidence:
      level: controller
      repository: hashicorp/hcp-terraform-operator
      path: internal/controller/module_controller.go
      commit: "6c975cbee8ff"
    checks:
      - pausedByAnnotation: app.terraform.io/paused
        value: "true"
      - when: { has: status.configurationVersion }
        then:
          - field: status.configurationVersion.status
            in: uploaded
      - field: status.run.status
        in: [applied, planned_and_finished]

  - kinds: AgentPool.app.terraform.io
    evidence:
      level: controller
      repository: hashicorp/hcp-terraform-operator
      path: internal/controller/agentpool_controller.go
      commit: "6c975cbee8ff"
    checks:
      - pausedByAnnotation: app.terraform.io/paused
        value: "true"
      - field: status.agentPoolID

  - kinds: Project.app.terraform.io
    evidence:
      level: controller
      repository: hashicorp/hcp-terraform-operator
      path: internal/controller/project_controller.go
      commit: "6c975cbee8ff"
    checks:
      - pausedByAnnotation: app.terraform.io/paused
        value: "true"
      - field: status.id
