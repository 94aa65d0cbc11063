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
