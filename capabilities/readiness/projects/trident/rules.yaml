project: NetApp Trident
rules:
  - kinds: TridentOrchestrator.trident.netapp.io
    evidence:
      level: controller
      repository: NetApp/trident
      path: operator/controllers/orchestrator/controller.go
      commit: "71dd7161840c"
    checks:
      - field: status.status
        in: Installed
      - sameIfSet: [status.currentInstallationParams.tridentImage, spec.tridentImage]
    waives:
      generation: Its status does not record the generation.

  - kinds: TridentConfigurator.trident.netapp.io
    evidence:
      level: controller
      repository: NetApp/trident
      path: operator/controllers/configurator/controller.go
      commit: "71dd7161840c"
    checks:
      - field: status.lastOperationStatus
        in: Success
    waives:
      generation: Its status does not record the generation.

  - kinds: TridentBackendConfig.trident.netapp.io
    evidence:
      level: controller
      repository: NetApp/trident
      path: frontend/crd/controller/trident_backend_config.go
      commit: "71dd7161840c"
    checks:
      - field: status.phase
        in: Bound
      - field: status.lastOperationStatus
        in: Success
    waives:
      generation: Its status does not record the generation.

  - kinds: TridentBackend.trident.netapp.io
    evidence:
      level: controller
      repository: NetApp/trident
      path: persistent_store/crd/apis/netapp/v1/backend.go
      commit: "71dd7161840c"
    checks:
      - field: state
        in: online
      - pausedBy: userState
        in: suspended
    waives:
      status: Its state is at the top of the object.
      generation: Its status does not record the generation.
