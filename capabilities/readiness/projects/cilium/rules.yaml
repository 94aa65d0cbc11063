project: Cilium
rules:
  # Valid is the operator's check of the rules. No node reports that it enforces them.
  # Before 1.16 a policy has no status, and so looks like one that is yet to be checked.
  - kinds: CiliumNetworkPolicy,CiliumClusterwideNetworkPolicy.cilium.io
    evidence:
      level: controller
      repository: cilium/cilium
      path: operator/pkg/networkpolicy/validator.go
      commit: "0609eefdd7"
    checks:
      - is: Valid
    waives:
      generation: Its status carries no generation.

  # The counts of addresses are always Unknown, and PoolConflict is not stamped anew on an edit.
  - kinds: CiliumLoadBalancerIPPool.cilium.io
    evidence:
      level: controller
      repository: cilium/cilium
      path: operator/pkg/lbipam/lbipam.go
      commit: "026740195c"
    stamps:
      - named: conditionsCurrent
    checks:
      - named: hasConditions
      - isNot: [cilium.io/PoolConflict, io.cilium/conflict]

  - kinds: CiliumBGPClusterConfig.cilium.io
    evidence:
      level: controller
      repository: cilium/cilium
      path: operator/pkg/bgpv2/cluster.go
      commit: "0bedc72b3a"
    stamps:
      - named: conditionsCurrent
    checks:
      - named: hasConditions
      - named: noConditionTrue

  - kinds: CiliumBGPPeerConfig.cilium.io
    evidence:
      level: controller
      repository: cilium/cilium
      path: operator/pkg/bgpv2/peer.go
      commit: "026740195c"
    checks:
      - named: conditionsCurrent
      - named: noConditionTrue
      - when: { has: spec.authSecretRef }
        then:
          - named: hasConditions
    waives:
      status: Its only condition is about spec.authSecretRef, and status reports can be turned off.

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
    waives:
      generation: Its status carries no generation.

  # It gets a condition only for a selector or a pattern that is wrong.
  - kinds: CiliumL2AnnouncementPolicy.cilium.io
    evidence:
      level: controller
      repository: cilium/cilium
      path: pkg/l2announcer/l2announcer.go
      commit: "00cfe9e813"
    checks:
      - named: noConditionTrue
    waives:
      status: The agents write one only after a fault.
      generation: A policy that was never at fault has no status.

  - kinds: CiliumGatewayClassConfig.cilium.io
    evidence:
      level: controller
      repository: cilium/cilium
      path: operator/pkg/gateway-api/gatewayclassconfig_reconcile.go
      commit: "5a97e7256b"
    checks:
      - is: Accepted

  - kinds: CiliumEndpoint.cilium.io
    evidence:
      level: controller
      repository: cilium/cilium
      path: pkg/endpoint/endpoint_status.go
      commit: "05992010ad1b"
    checks:
      - field: status.state
        in: ready
    waives:
      generation: Its status carries no generation.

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
