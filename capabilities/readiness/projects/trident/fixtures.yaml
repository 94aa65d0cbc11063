- healthy:
    apiVersion: trident.netapp.io/v1
    kind: TridentOrchestrator
    metadata: { name: trident, generation: 2 }
    spec: { tridentImage: "trident:25.02" }
    status: { status: Installed, currentInstallationParams: { tridentImage: "trident:25.02" } }
  stale:
    - why: its image was changed
      with: { spec: { tridentImage: "trident:25.06" } }
      says: "25.06"
  broken:
    - why: the install failed
      with: { status: { status: Failed, message: no such image } }
      says: no such image

- healthy:
    apiVersion: trident.netapp.io/v1
    kind: TridentConfigurator
    status: { phase: Done, lastOperationStatus: Success }

- healthy:
    apiVersion: trident.netapp.io/v1
    kind: TridentBackendConfig
    status: { phase: Bound, lastOperationStatus: Success }
  broken:
    - why: an edit was refused
      with: { status.lastOperationStatus: Failed }
      says: Failed

- healthy:
    apiVersion: trident.netapp.io/v1
    kind: TridentBackend
    state: online
    userState: normal
  broken:
    - why: it is offline
      with: { state: offline }
      says: offline
    - why: it is suspended
      with: { userState: suspended }
      says: suspended
