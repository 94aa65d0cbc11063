- healthy:
    apiVersion: core.oam.dev/v1beta1
    kind: Application
    metadata: { name: shop, generation: 2 }
    status: { observedGeneration: 2, status: running, services: [{ name: web, healthy: true }] }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: a trait is unhealthy
      with:
        {
          status:
            { services: [{ healthy: true, traits: [{ healthy: false, message: no address }] }] },
        }
      says: "no address"
    - why: its workflow failed
      with: { status: { status: workflowFailed } }
      state: Failed
      says: "workflowFailed"

- healthy:
    apiVersion: core.oam.dev/v1beta1
    kind: TraitDefinition
    status:
      configMapRef: trait-schema-scaler
      conditions:
        - Synced=True
  broken:
    - why: it has a revision but no schema yet
      with: { status: { configMapRef: null, conditions: null, latestRevision: { revision: 1 } } }
      says: configMapRef

- healthy:
    apiVersion: core.oam.dev/v1alpha1
    kind: WorkflowRun
    status:
      status: succeeded
      finished: true
