project: NetApp Trident
rules:
  - kinds: TridentOrchestrator.trident.netapp.io
    evidence:
      level: docs
      repository: NetApp/trident
      path: operator/crd/apis/netapp/v1/types.go
    checks:
      - field: status.status
        in: Installed
      - sameIfSet: [status.currentInstallationParams.tridentImage, spec.tridentImage]

  - kinds: TridentConfigurator.trident.netapp.io
    evidence:
      level: docs
      repository: NetApp/trident
      path: operator/crd/apis/netapp/v1/types.go
    checks:
      - field: status.lastOperationStatus
        in: Success

  - kinds: TridentBackendConfig.trident.netapp.io
    evidence:
      level: docs
      repository: NetApp/trident
      path: persistent_store/crd/apis/netapp/v1/types.go
    checks:
      - field: status.phase
        in: Bound
      - field: status.lastOperationStatus
        in: Success

  - kinds: TridentBackend.trident.netapp.io
    evidence:
      level: docs
      repository: NetApp/trident
      path: persistent_store/crd/apis/netapp/v1/types.go
    checks:
      - field: state
        in: online
