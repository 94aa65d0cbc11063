project: Consul
rules:
  - kinds: "*.consul.hashicorp.com"
    evidence:
      level: controller
      repository: hashicorp/consul-k8s
      path: control-plane/controllers/configentries/configentry_controller.go
      commit: "a507b1d1e3"
    checks:
      - is: Synced
      - isIfPresent: [Registered, ACLsUpdated, ConsulACLsSynced]
    waives:
      generation: Its status carries no generation.

  - kinds: PeeringAcceptor,PeeringDialer.consul.hashicorp.com
    evidence:
      level: controller
      repository: hashicorp/consul-k8s
      path: control-plane/connect-inject/controllers/peering
      commit: "a507b1d1e306"
    checks:
      - is: Synced
      - named: peeringCurrent
      - when: { has: status.secret.name }
        then:
          - same: [status.secret.name, spec.peer.secret.name]
    waives:
      generation: Its status carries no generation.

  - kinds: GatewayPolicy,RouteAuthFilter,RouteExtProc.consul.hashicorp.com
    evidence:
      level: controller
      repository: hashicorp/consul-k8s
      path: control-plane/api-gateway/binding/result.go
      commit: "a507b1d1e3"
    checks:
      - is: Accepted
      - isIfPresent: [ResolvedRefs, Programmed]
      - isNot: PartiallyInvalid

  - kinds: GatewayClassConfig,MeshService,RouteRetryFilter,RouteTimeoutFilter,RouteTLSSDSFilter.consul.hashicorp.com
    evidence:
      level: docs
      repository: hashicorp/consul-k8s
      path: control-plane/config/crd/bases
    checks: []
