project: Flux Operator
rules:
  # Ready is also True on a disabled object, and on a provider that awaits its first scheduled run.
  - kinds: FluxInstance,ResourceSet,ResourceSetInputProvider.fluxcd.controlplane.io
    evidence:
      level: controller
      repository: controlplaneio-fluxcd/flux-operator
      path: internal/controller
      commit: "17c6aeaddd8dacd5fbd4dd9e1bfe23a0a59df1fb"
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
        reasons: ReconciliationSucceeded
      - isNot: Reconciling

  - kinds: FluxReport.fluxcd.controlplane.io
    evidence:
      level: controller
      repository: controlplaneio-fluxcd/flux-operator
      path: internal/controller/fluxreport_controller.go
      commit: "17c6aeaddd8dacd5fbd4dd9e1bfe23a0a59df1fb"
    checks:
      - is: Ready
