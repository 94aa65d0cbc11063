- healthy:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: { name: shop, generation: 2 }
    spec: { path: ./shop }
    status:
      {
        observedGeneration: 2,
        lastHandledReconcileAt: a,
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }],
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
    - why: a reconcile is requested
      with: { metadata: { annotations: { reconcile.fluxcd.io/requestedAt: b } } }
      says: "requestedAt has not been handled"
  broken:
    - why: its new spec fails, which leaves observedGeneration behind
      with:
        {
          status:
            {
              observedGeneration: 1,
              conditions:
                [{ type: Ready, status: "False", reason: BuildFailed, observedGeneration: 2 }],
            },
        }
      says: "BuildFailed"
    - why: it is suspended, with a request
      with:
        {
          spec: { suspend: true },
          metadata: { annotations: { reconcile.fluxcd.io/requestedAt: b } },
        }
      says: "paused"
    - why: it has stalled
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "False" },
                  {
                    type: Stalled,
                    status: "True",
                    reason: InvalidCELExpression,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      state: Failed
      says: "InvalidCELExpression"
  alsoHealthy:
    - why: its request was handled
      with: { metadata: { annotations: { reconcile.fluxcd.io/requestedAt: a } } }

- healthy:
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: { name: shop, generation: 2 }
    spec: { interval: 10m }
    status:
      {
        observedGeneration: 2,
        lastHandledReconcileAt: a,
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }],
      }
  stale:
    - why: a forced upgrade has not run
      with:
        {
          metadata:
            { annotations: { reconcile.fluxcd.io/requestedAt: a, reconcile.fluxcd.io/forceAt: a } },
        }
      says: forceAt has not been handled
    - why: a reset is requested after it gave up
      with:
        {
          metadata:
            { annotations: { reconcile.fluxcd.io/requestedAt: b, reconcile.fluxcd.io/resetAt: b } },
          status:
            {
              conditions:
                [{ type: Stalled, status: "True", reason: RetriesExceeded, observedGeneration: 2 }],
            },
        }
      says: "not been handled"
  broken:
    - why: it gave up
      with:
        {
          status:
            {
              conditions:
                [{ type: Stalled, status: "True", reason: RetriesExceeded, observedGeneration: 2 }],
            },
        }
      state: Failed
      says: "RetriesExceeded"
  alsoHealthy:
    - why: forceAt does not match requestedAt, so that Flux ignores it
      with:
        {
          metadata:
            { annotations: { reconcile.fluxcd.io/requestedAt: a, reconcile.fluxcd.io/forceAt: z } },
        }
    - why: a forced upgrade has run
      with:
        {
          metadata:
            { annotations: { reconcile.fluxcd.io/requestedAt: a, reconcile.fluxcd.io/forceAt: a } },
          status: { lastHandledForceAt: a },
        }

- healthy:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmChart
    metadata: { name: shop, generation: 2 }
    spec: { chart: shop }
    status:
      {
        observedGeneration: 2,
        lastHandledReconcileAt: a,
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }],
      }
  broken:
    - why: its version is not in the index yet
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: Stalled,
                    status: "True",
                    reason: InvalidChartReference,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: "InvalidChartReference"

- healthy:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: { name: shop, generation: 2 }
    spec: { type: oci }
  stale:
    - why: it is not of type oci
      with: { spec: { type: default } }
      says: "no Ready"
  alsoHealthy:
    - why: nothing handles its request
      with: { metadata: { annotations: { reconcile.fluxcd.io/requestedAt: b } } }

- healthy:
    apiVersion: image.toolkit.fluxcd.io/v1
    kind: ImagePolicy
    metadata: { name: shop, generation: 2 }
    status:
      {
        observedGeneration: 2,
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }],
      }
  stale:
    - why: a reconcile is requested
      with: { metadata: { annotations: { reconcile.fluxcd.io/requestedAt: b } } }
      says: "requestedAt has not been handled"
  alsoHealthy:
    - why: its version takes no requests
      with:
        {
          apiVersion: image.toolkit.fluxcd.io/v1beta2,
          metadata: { annotations: { reconcile.fluxcd.io/requestedAt: b } },
        }

- healthy:
    apiVersion: notification.toolkit.fluxcd.io/v1beta3
    kind: Alert
    metadata: { name: shop, generation: 2 }
    spec: { eventSeverity: error }
  stale:
    - why: it is of a version with a status
      with: { apiVersion: notification.toolkit.fluxcd.io/v1beta2 }
      says: "no Ready"

- healthy:
    apiVersion: source.extensions.fluxcd.io/v1beta1
    kind: ArtifactGenerator
    status: { conditions: [Ready=True:Succeeded@2] }
  broken:
    - why: it is disabled
      with: { status.conditions: [Ready=True:ReconciliationDisabled@2] }
      says: "ReconciliationDisabled"

- healthy:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: ExternalArtifact
    status: { conditions: [Ready=True:Succeeded@2] }
