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
