project: Kube-OVN
rules:
  # An Error condition can outlive the error.
  - kinds: Subnet,IPPool.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1/condition.go
    checks:
      - isIfPresent: Validated
      - is: Ready
    waives:
      condition=Error: It outlives the error.

  - kinds: Vpc.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1/vpc.go
    checks:
      - field: status.standby
        in: true

  - kinds: SecurityGroup.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1/security-group.go
    checks:
      - field: status.ingressLastSyncSuccess
        in: true
      - field: status.egressLastSyncSuccess
        in: true

  - kinds: IptablesEIP,IptablesFIPRule,IptablesDnatRule,IptablesSnatRule.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1/iptables-eip.go
    checks:
      - field: status.ready
        in: true

  - kinds: OvnEip,OvnFip,OvnDnatRule,OvnSnatRule,ProviderNetwork,VpcEgressGateway.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1
    checks:
      - isIfPresent: Ready
      - field: status.ready
        in: true

  - kinds: VpcDns.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1
    checks:
      - field: status.active
        in: true

  - kinds: Vip.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1
    checks:
      - when: { has: status.v6ip }
        else:
          - field: status.v4ip

  - kinds: SwitchLBRule.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1
    checks:
      - field: status.service

  - kinds: Vlan.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1
    checks:
      - fieldNot: status.conflict
        in: true
    waives:
      status: Its status is optional.

  - kinds: IP.kubeovn.io
    evidence:
      level: docs
      repository: kubeovn/kube-ovn
      path: pkg/apis/kubeovn/v1
    checks: []
