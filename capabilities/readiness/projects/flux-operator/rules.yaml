project: Flux Operator
rules:
  # A disabled object keeps Ready=True.
  - kinds: FluxInstance,ResourceSet,ResourceSetInputProvider.fluxcd.controlplane.io
    evidence:
      level: docs
      repository: controlplaneio-fluxcd/flux-operator
      path: api/v1/common_types.go
    stamps:
      - when: { annotated: fluxcd.controlplane.io/reconcile, value: disabled }
        else:
          - handled: reconcile.fluxcd.io/requestedAt
            at: status.lastHandledReconcileAt
    checks:
      - pausedByAnnotation: fluxcd.controlplane.io/reconcile
        value: disabled
      - failsOn: Stalled
      - is: Ready
      - isNot: Reconciling

  - kinds: FluxReport.fluxcd.controlplane.io
    evidence:
      level: docs
      repository: controlplaneio-fluxcd/flux-operator
      path: api/v1/common_types.go
    checks:
      - is: Ready
