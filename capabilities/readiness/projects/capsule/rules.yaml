# Only later releases publish conditions.
project: Capsule
rules:
  - kinds: Tenant.capsule.clastix.io
    evidence:
      level: docs
      repository: projectcapsule/capsule
      path: api/v1beta2/tenant_status.go
    checks:
      - pausedBy: spec.cordoned
        in: true
      - field: status.state
        in: Active
      - isIfPresent: Ready

  - kinds: TenantResource,GlobalTenantResource,ResourcePool.capsule.clastix.io
    evidence:
      level: docs
      repository: projectcapsule/capsule
      path: api/v1beta2
    checks:
      - when: { publishes: Ready }
        then:
          - is: Ready
        else:
          - field: status

  - kinds: CapsuleConfiguration,TenantOwner,ProxySetting,GlobalProxySettings.capsule.clastix.io
    evidence:
      level: docs
      repository: projectcapsule/capsule
      path: charts/capsule/crds
    checks:
      - isIfPresent: Ready
    waives:
      status: Its status is optional.
