project: Cilium
rules:
  # Valid is the operator's check of the rules. No node reports that it enforces them.
  # Before 1.16 a policy has no status, and so looks like one that is yet to be checked.
  - kinds: CiliumNetworkPolicy,CiliumClusterwideNetworkPolicy.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: operator/pkg/networkpolicy/validator.go
    checks:
      - is: Valid

  # The counts of addresses are always Unknown, and PoolConflict is not stamped anew on an edit.
  - kinds: CiliumLoadBalancerIPPool.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: operator/pkg/lbipam/lbipam.go
    stamps:
      - named: conditionsCurrent
    checks:
      - named: hasConditions
      - isNot: [cilium.io/PoolConflict, io.cilium/conflict]

  - kinds: CiliumBGPClusterConfig.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: pkg/k8s/apis/cilium.io/v2/bgp_cluster_types.go
    stamps:
      - named: conditionsCurrent
    checks:
      - named: hasConditions
      - named: noConditionTrue

  - kinds: CiliumBGPPeerConfig.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: pkg/k8s/apis/cilium.io/v2
    checks:
      - named: conditionsCurrent
      - named: noConditionTrue
    waives:
      status: Its status is optional.

  - kinds: CiliumBGPNodeConfig.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: pkg/k8s/apis/cilium.io/v2
    checks:
      - named: noConditionTrue
      - each: status.bgpInstances
        checks:
          - eachIfAny: status.peers
            checks:
              - field: status.peeringState
                in: established

  # It gets a condition only for a selector or a pattern that is wrong.
  - kinds: CiliumL2AnnouncementPolicy.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: pkg/k8s/apis/cilium.io/v2alpha1/l2announcement_types.go
    checks:
      - named: noConditionTrue
    waives:
      status: Its status is optional.

  - kinds: CiliumGatewayClassConfig.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: pkg/k8s/apis/cilium.io/v2alpha1
    checks:
      - is: Accepted

  - kinds: CiliumEndpoint.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: pkg/k8s/apis/cilium.io/v2
    checks:
      - field: status.state
        in: ready

  - kinds: CiliumBGPAdvertisement,CiliumBGPNodeConfigOverride,CiliumBGPPeeringPolicy.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: pkg/k8s/apis/cilium.io/client/crds
    checks: []

  - kinds: CiliumCIDRGroup,CiliumEgressGatewayPolicy,CiliumEgressNATPolicy,CiliumLocalRedirectPolicy.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: pkg/k8s/apis/cilium.io/client/crds
    checks: []

  - kinds: CiliumEnvoyConfig,CiliumClusterwideEnvoyConfig,CiliumNodeConfig,CiliumPodIPPool.cilium.io
    evidence:
      level: docs
      repository: cilium/cilium
      path: pkg/k8s/apis/cilium.io/client/crds
    checks: []
