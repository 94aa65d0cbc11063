project: Kube-OVN
rules:
  # An Error condition can outlive the error.
  - kinds: Subnet,IPPool.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/subnet_status.go
      commit: "1533681d7a6b"
    checks:
      - isIfPresent: Validated
      - is: Ready
    waives:
      condition=Error: It outlives the error.
      generation: Its status does not record the generation.

  - kinds: Vpc.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/vpc.go
      commit: "1533681d7a6b"
    checks:
      - field: status.standby
        in: true
    waives:
      generation: Its status does not record the generation.

  - kinds: SecurityGroup.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/security_group.go
      commit: "1533681d7a6b"
    checks:
      - field: status.ingressLastSyncSuccess
        in: true
      - field: status.egressLastSyncSuccess
        in: true
    waives:
      generation: Its status does not record the generation.

  - kinds: IptablesEIP,IptablesFIPRule,IptablesDnatRule,IptablesSnatRule.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/vpc_nat_gw_nat.go
      commit: "1533681d7a6b"
    checks:
      - field: status.ready
        in: true
    waives:
      generation: Its status does not record the generation.

  - kinds: OvnEip,OvnFip,OvnDnatRule,OvnSnatRule,ProviderNetwork,VpcEgressGateway.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/ovn_eip.go
      commit: "1533681d7a6b"
    checks:
      - isIfPresent: Ready
      - field: status.ready
        in: true
    waives:
      generation: Not every kind or version records the generation.

  - kinds: VpcDns.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/vpc_dns.go
      commit: "1533681d7a6b"
    checks:
      - field: status.active
        in: true
    waives:
      generation: Its status does not record the generation.

  - kinds: Vip.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/vip.go
      commit: "1533681d7a6b"
    checks:
      - when: { has: status.v6ip }
        else:
          - field: status.v4ip
    waives:
      generation: Its status does not record the generation.

  - kinds: SwitchLBRule.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/switch_lb_rule.go
      commit: "1533681d7a6b"
    checks:
      - field: status.service
    waives:
      generation: Its status does not record the generation.

  - kinds: Vlan.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/vlan.go
      commit: "1533681d7a6b"
    checks:
      - fieldNot: status.conflict
        in: true
    waives:
      status: It has none until a subnet uses it or its ID conflicts.
      generation: Its status does not record the generation.

  - kinds: IP.kubeovn.io
    evidence:
      level: controller
      repository: kubeovn/kube-ovn
      path: pkg/controller/ip.go
      commit: "1533681d7a"
    checks: []
