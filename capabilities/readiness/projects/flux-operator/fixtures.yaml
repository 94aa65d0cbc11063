- healthy:
    apiVersion: fluxcd.controlplane.io/v1
    kind: FluxInstance
    metadata: { name: shop, generation: 2 }
    spec: { distribution: { version: 2.x } }
    status:
      {
        lastHandledReconcileAt: a,
        conditions:
          [{ type: Ready, status: "True", reason: ReconciliationSucceeded, observedGeneration: 2 }],
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
    - why: a reconcile is requested
      with: { metadata: { annotations: { reconcile.fluxcd.io/requestedAt: b } } }
      says: "requestedAt has not been handled"
  broken:
    - why: it is disabled
      with:
        {
          metadata:
            {
              annotations:
                { fluxcd.controlplane.io/reconcile: disabled, reconcile.fluxcd.io/requestedAt: b },
            },
        }
      says: "paused"
    - why: it cannot fetch
      with: { status: { conditions: [{ type: Ready, status: "False", reason: ArtifactFailed }] } }
      says: "ArtifactFailed"
    - why: it is a provider that has never run
      with:
        { kind: ResourceSetInputProvider, status.conditions: [Ready=True:SkippedDueToSchedule@2] }
      says: "SkippedDueToSchedule"

- healthy:
    apiVersion: fluxcd.controlplane.io/v1
    kind: FluxReport
    status: { conditions: [Ready=True:Succeeded@2] }
