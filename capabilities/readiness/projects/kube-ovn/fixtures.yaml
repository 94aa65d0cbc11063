- healthy:
    apiVersion: kubeovn.io/v1
    kind: Subnet
    metadata: { name: shop, generation: 2 }
    spec: { cidrBlock: "10.9.0.0/24" }
    status:
      conditions: [{ type: Validated, status: "True" }, { type: Ready, status: "True" }]
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: an edit is invalid
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Validated, status: "False", reason: ValidateLogicalSwitchFailed },
                  { type: Ready, status: "True" },
                ],
            },
        }
      says: Validated=False
  alsoHealthy:
    - why: it carries an old error
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Validated, status: "True" },
                  { type: Ready, status: "True" },
                  { type: Error, status: "True" },
                ],
            },
        }

- healthy:
    apiVersion: kubeovn.io/v1
    kind: Vpc
    metadata: { name: shop, generation: 2 }
    spec: { namespaces: [web] }
    status:
      standby: true
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: standby

- healthy:
    apiVersion: kubeovn.io/v1
    kind: SecurityGroup
    status: { ingressLastSyncSuccess: true, egressLastSyncSuccess: true }
  broken:
    - why: its egress rules were refused
      with: { status.egressLastSyncSuccess: false }
      says: egressLastSyncSuccess

- healthy:
    apiVersion: kubeovn.io/v1
    kind: IptablesEIP
    status: { ready: true, ip: 192.0.2.4 }

- healthy:
    apiVersion: kubeovn.io/v1
    kind: OvnEip
    status: { ready: true, v4Ip: 192.0.2.4 }

- healthy:
    apiVersion: kubeovn.io/v1
    kind: VpcEgressGateway
    spec: { replicas: 2 }
    status:
      { ready: true, phase: Completed, replicas: 2, conditions: [Ready=True:ReconcileSuccess@2] }
  broken:
    - why: it is rolling out
      with: { status.ready: false, status.phase: Processing }
      says: ready

- healthy:
    apiVersion: kubeovn.io/v1
    kind: VpcDns
    status: { active: true }

- healthy:
    apiVersion: kubeovn.io/v1
    kind: Vip
    status: { v4ip: 10.9.0.7, v6ip: "" }
  broken:
    - why: it has no address
      with: { status.v4ip: "" }
      says: v4ip

- healthy:
    apiVersion: kubeovn.io/v1
    kind: SwitchLBRule
    status: { service: web/slr-shop }

- healthy:
    apiVersion: kubeovn.io/v1
    kind: Vlan
    status: { subnets: [shop] }
  alsoHealthy:
    - why: no subnet uses it
      with: { status: null }
  broken:
    - why: its ID is taken
      with: { status.conflict: true }
      says: conflict
