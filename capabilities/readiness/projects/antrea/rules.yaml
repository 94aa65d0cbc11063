project: Antrea
rules:
  # The phase Failed is not final: it is worked out anew from each node's latest report.
  - kinds: NetworkPolicy,ClusterNetworkPolicy.crd.antrea.io
    evidence:
      level: docs
      repository: antrea-io/antrea
      path: pkg/controller/networkpolicy/status_controller.go
    checks:
      - isNot: RealizationFailure
      - isIfPresent: Realizable
      - field: status.phase
        in: Realized

  - kinds: Egress.crd.antrea.io
    evidence:
      level: docs
      repository: antrea-io/antrea
      path: pkg/apis/crd/v1beta1/types.go
    checks:
      - isIfPresent: [IPAllocated, IPAssigned]
      - field: status.egressNode
      - when: { has: spec.egressIP }
        then:
          - when: { has: status.egressIP }
            then:
              - same: [status.egressIP, spec.egressIP]

  - kinds: Traceflow.crd.antrea.io
    evidence:
      level: docs
      repository: antrea-io/antrea
      path: pkg/apis/crd/v1beta1/types.go
    checks:
      - ends: status.phase
        in: Succeeded
        fails: Failed

  - kinds: Group,ClusterGroup.crd.antrea.io
    evidence:
      level: docs
      repository: antrea-io/antrea
      path: build/charts/antrea/crds
    checks:
      - is: GroupMembersComputed

  # The status of a pool only counts its addresses.
  - kinds: Tier,IPPool,ExternalIPPool,ExternalEntity,ExternalNode,BGPPolicy,TrafficControl,NodeLatencyMonitor.crd.antrea.io
    evidence:
      level: docs
      repository: antrea-io/antrea
      path: build/charts/antrea/crds
    checks: []
