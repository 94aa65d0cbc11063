project: Piraeus
rules:
  - kinds: LinstorCluster,LinstorSatellite.piraeus.io
    evidence:
      level: controller
      repository: piraeusdatastore/piraeus-operator
      path: internal/controller/linstorcluster_controller.go
      commit: "0ef32285b13b"
    checks:
      - is: [Applied, Available, Configured]

  - kinds: LinstorSatelliteConfiguration.piraeus.io
    evidence:
      level: controller
      repository: piraeusdatastore/piraeus-operator
      path: internal/controller/linstorcluster_controller.go
      commit: "0ef32285b13b"
    checks:
      - is: Applied

  - kinds: LinstorNodeConnection.piraeus.io
    evidence:
      level: controller
      repository: piraeusdatastore/piraeus-operator
      path: internal/controller/linstornodeconnection_controller.go
      commit: "0ef32285b13b"
    checks:
      - is: Configured
