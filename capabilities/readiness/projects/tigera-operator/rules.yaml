project: Tigera operator
rules:
  # status.state stays Ready once it is set, so the conditions come first.
  - kinds: "*.operator.tigera.io"
    evidence:
      level: controller
      repository: tigera/operator
      path: pkg/controller/status/status.go
      commit: "40788b9b6b"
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
      level: controller
      repository: tigera/operator
      path: pkg/controller/status/status.go
      commit: "40788b9b6b"
    checks:
      - isNot: [Degraded, Progressing]
      - is: Ready

  - kinds: TigeraStatus.operator.tigera.io
    evidence:
      level: controller
      repository: tigera/operator
      path: pkg/controller/status/status.go
      commit: "40788b9b6b"
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available

  # Their health is written to the TigeraStatus of the same component.
  - kinds: Whisker,Goldmane,GatewayAPI.operator.tigera.io
    evidence:
      level: controller
      repository: tigera/operator
      path: pkg/controller/whisker/controller.go
      commit: "40788b9b6b"
    checks:
      - isNot: [Degraded, Progressing]
      - isIfPresent: Ready
    waives:
      status: The operator writes none on these kinds.
      generation: With no status, it cannot show an edit.

  - kinds: ImageSet,ManagementCluster,NonClusterHost,Tenant,TLSPassThroughRoute,TLSTerminatedRoute.operator.tigera.io
    evidence:
      level: controller
      repository: tigera/operator
      path: pkg/controller
      commit: "40788b9b6b"
    checks: []
