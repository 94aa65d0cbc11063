project: Piraeus
rules:
  - kinds: LinstorCluster,LinstorSatellite.piraeus.io
    evidence:
      level: docs
      repository: piraeusdatastore/piraeus-operator
      path: pkg/conditions/conditions.go
    checks:
      - is: [Applied, Available, Configured]

  - kinds: LinstorSatelliteConfiguration.piraeus.io
    evidence:
      level: docs
      repository: piraeusdatastore/piraeus-operator
      path: api/v1
    checks:
      - is: Applied

  - kinds: LinstorNodeConnection.piraeus.io
    evidence:
      level: docs
      repository: piraeusdatastore/piraeus-operator
      path: api/v1
    checks:
      - is: Configured
