project: Antrea
rules:
  # The phase Failed is not final: it is worked out anew from each node's latest report.
  - kinds: NetworkPolicy,ClusterNetworkPolicy.crd.antrea.io
    evidence:
      level: controller
      repository: antrea-io/antrea
      path: pkg/controller/networkpolicy/status_controller.go
      commit: "fc70f2bb7037f398196fd42210d34800cb6aa398"
    checks:
      - isNot: RealizationFailure
      - isIfPresent: Realizable
      - field: status.phase
        in: Realized

  - kinds: Egress.crd.antrea.io
    evidence:
      level: controller
      repository: antrea-io/antrea
      path: pkg/agent/controller/egress/egress_controller.go
      commit: "fc70f2bb7037f398196fd42210d34800cb6aa398"
    checks:
      - isIfPresent: [IPAllocated, IPAssigned]
      - field: status.egressNode
      - when: { has: spec.egressIP }
        then:
          - when: { has: status.egressIP }
            then:
              - same: [status.egressIP, spec.egressIP]
    waives:
      generation: Its controller records no generation.

  - kinds: Traceflow.crd.antrea.io
    evidence:
      level: controller
      repository: antrea-io/antrea
      path: pkg/controller/traceflow/controller.go
      commit: "fc70f2bb7037f398196fd42210d34800cb6aa398"
    checks:
      - ends: status.phase
        in: Succeeded
        fails: Failed
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: Group,ClusterGroup.crd.antrea.io
    evidence:
      level: controller
      repository: antrea-io/antrea
      path: pkg/controller/networkpolicy/clustergroup.go
      commit: "fc70f2bb7037f398196fd42210d34800cb6aa398"
    checks:
      - is: GroupMembersComputed
    waives:
      generation: Its controller records no generation.

  # The status of a pool only counts its addresses.
  - kinds: Tier,IPPool,ExternalIPPool,ExternalEntity,ExternalNode,BGPPolicy,TrafficControl,NodeLatencyMonitor.crd.antrea.io
    evidence:
      level: controller
      repository: antrea-io/antrea
      path: pkg/controller/externalippool/controller.go
      commit: "fc70f2bb7037f398196fd42210d34800cb6aa398"
    checks: []
