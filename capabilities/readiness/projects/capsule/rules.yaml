# Only later releases publish conditions.
project: Capsule
rules:
  - kinds: Tenant.capsule.clastix.io
    evidence:
      level: controller
      repository: projectcapsule/capsule
      path: internal/controllers
      commit: "65a4e19e028f"
    checks:
      - pausedBy: spec.cordoned
        in: true
      - field: status.state
        in: Active
      - isIfPresent: Ready

  - kinds: TenantResource,GlobalTenantResource,ResourcePool.capsule.clastix.io
    evidence:
      level: controller
      repository: projectcapsule/capsule
      path: internal/controllers
      commit: "65a4e19e028f"
    checks:
      - when: { publishes: Ready }
        then:
          - is: Ready
        else:
          - field: status

  - kinds: CapsuleConfiguration,TenantOwner,ProxySetting,GlobalProxySettings.capsule.clastix.io
    evidence:
      level: controller
      repository: projectcapsule/capsule
      path: internal/controllers
      commit: "65a4e19e028f"
    checks:
      - isIfPresent: Ready
    waives:
      status: Early releases write no status on these kinds.
