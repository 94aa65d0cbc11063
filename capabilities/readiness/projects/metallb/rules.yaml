project: MetalLB
rules:
  # A pool's status, in the releases that have one, only counts its addresses.
  - kinds: IPAddressPool,AddressPool,L2Advertisement,BGPAdvertisement,BGPPeer,BFDProfile,Community.metallb.io
    evidence:
      level: docs
      repository: metallb/metallb
      path: config/crd/bases
    checks: []

  - kinds: ConfigurationState.metallb.io
    evidence:
      level: docs
      repository: metallb/metallb
      path: config/crd/bases
    checks:
      - explained: status.errorSummary
        checks:
          - field: status.result
            in: Valid

  - kinds: MetalLB.metallb.io
    evidence:
      level: docs
      repository: metallb/metallb-operator
      path: pkg/status
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available

  - kinds: FRRConfiguration.frrk8s.metallb.io
    evidence:
      level: docs
      repository: metallb/frr-k8s
      path: api/v1beta1
    checks: []
