project: Tigera operator
rules:
  # status.state stays Ready once it is set, so the conditions come first.
  - kinds: "*.operator.tigera.io"
    evidence:
      level: docs
      repository: tigera/operator
      path: api/v1/apiserver_types.go
    checks:
      - isNot: [Degraded, Progressing]
      - when: { publishes: Ready }
        then:
          - is: Ready
        else:
          - field: status.state
            in: Ready

  - kinds: Installation.operator.tigera.io
    evidence:
      level: docs
      repository: tigera/operator
      path: api/v1/tigerastatus_types.go
    checks:
      - isNot: [Degraded, Progressing]
      - is: Ready

  - kinds: TigeraStatus.operator.tigera.io
    evidence:
      level: docs
      repository: tigera/operator
      path: pkg/controller/status/status.go
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available

  # Their health is written to the TigeraStatus of the same component.
  - kinds: Whisker,Goldmane,GatewayAPI.operator.tigera.io
    evidence:
      level: docs
      repository: tigera/operator
      path: pkg/controller/whisker/controller.go
    checks:
      - isNot: [Degraded, Progressing]
      - isIfPresent: Ready
    waives:
      status: Its status is optional.

  - kinds: ImageSet,ManagementCluster,NonClusterHost,TLSPassThroughRoute,TLSTerminatedRoute.operator.tigera.io
    evidence:
      level: docs
      repository: tigera/operator
      path: pkg/crds/operator
    checks: []
