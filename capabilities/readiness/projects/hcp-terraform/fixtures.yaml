- healthy:
    apiVersion: app.terraform.io/v1alpha2
    kind: Workspace
    metadata: { name: network, generation: 2 }
    spec: { name: network }
    status: { observedGeneration: 2, workspaceID: ws-1 }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - { why: it is not reconciled yet, with: { status: null }, says: workspaceID }
  broken:
    - { why: its run failed, with: { status: { runStatus: { status: errored } } }, says: errored }
    - why: a run is requested
      with: { metadata: { annotations: { workspace.app.terraform.io/run-new: "true" } } }
      says: run-new
  alsoHealthy:
    - { why: its run is applied, with: { status: { runStatus: { status: applied } } } }

- healthy:
    apiVersion: app.terraform.io/v1alpha2
    kind: Module
    metadata: { name: vpc, generation: 2 }
    spec: { organization: shop }
    status:
      observedGeneration: 2
      configurationVersion: { status: uploaded }
      run: { status: applied }
  stale:
    - why: a new configuration is on its way
      with: { status: { configurationVersion: { status: pending } } }
      says: pending

- healthy:
    apiVersion: app.terraform.io/v1alpha2
    kind: AgentPool
    status: { observedGeneration: 2, agentPoolID: apool-1 }

- healthy:
    apiVersion: app.terraform.io/v1alpha2
    kind: Project
    status: { observedGeneration: 2, id: prj-1 }
  broken:
    - why: it is paused
      with: { metadata: { annotations: { app.terraform.io/paused: "true" } } }
      says: paused
