project: HCP Terraform operator
rules:
  - kinds: Workspace.app.terraform.io
    evidence:
      level: docs
      repository: hashicorp/hcp-terraform-operator
      path: api/v1alpha2/workspace_types.go
    checks:
      - field: status.workspaceID
      - when: { has: status.runStatus.status }
        then:
          - field: status.runStatus.status
            in: [applied, planned_and_finished]

  - kinds: Module.app.terraform.io
    evidence:
      level: docs
      repository: hashicorp/hcp-terraform-operator
      path: api/v1alpha2/module_types.go
    checks:
      - when: { has: status.configurationVersion }
        then:
          - field: status.configurationVersion.status
            in: uploaded
      - field: status.run.status
        in: [applied, planned_and_finished]

  - kinds: AgentPool.app.terraform.io
    evidence:
      level: docs
      repository: hashicorp/hcp-terraform-operator
      path: api/v1alpha2/agentpool_types.go
    checks:
      - field: status.agentPoolID

  - kinds: Project.app.terraform.io
    evidence:
      level: docs
      repository: hashicorp/hcp-terraform-operator
      path: api/v1alpha2/project_types.go
    checks:
      - field: status.id
