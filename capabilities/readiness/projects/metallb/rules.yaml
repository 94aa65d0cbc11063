project: MetalLB
rules:
  # A pool's status, in the releases that have one, only counts its addresses.
  - kinds: IPAddressPool,AddressPool,L2Advertisement,BGPAdvertisement,BGPPeer,BFDProfile,Community.metallb.io
    evidence:
      level: controller
      repository: metallb/metallb
      path: internal/k8s/controllers
      commit: "7938d3f89b"
    checks: []

  - kinds: ConfigurationState.metallb.io
    evidence:
      level: controller
      repository: metallb/metallb
      path: internal/k8s/controllers/configuration_state_controller.go
      commit: "7938d3f89b"
    checks:
      - explained: status.errorSummary
        checks:
          - field: status.result
            in: Valid
      # The result stays Valid after an error that is not the configuration's.
      - named: everyConditionTrue
    waives:
      generation: It has no spec.

  - kinds: MetalLB.metallb.io
    evidence:
      level: controller
      repository: metallb/metallb-operator
      path: pkg/status/status.go
      commit: "194f9719d9"
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available
    waives:
      generation: Its status carries no generation.

  - kinds: FRRConfiguration.frrk8s.metallb.io
    evidence:
      level: controller
      repository: metallb/frr-k8s
      path: internal/controller
      commit: "43dd6d6bbf"
    checks: []
