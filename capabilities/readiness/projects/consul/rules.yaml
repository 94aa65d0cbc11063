project: Consul
rules:
  - kinds: "*.consul.hashicorp.com"
    evidence:
      level: docs
      repository: hashicorp/consul-k8s
      path: control-plane/api/v1alpha1/status.go
    checks:
      - is: Synced
      - isIfPresent: [Registered, ACLsUpdated]

  - kinds: PeeringAcceptor,PeeringDialer.consul.hashicorp.com
    evidence:
      level: docs
      repository: hashicorp/consul-k8s
      path: control-plane/api/v1alpha1/peeringdialer_types.go
    checks:
      - is: Synced
      - named: peeringCurrent
      - when: { has: status.secret.name }
        then:
          - same: [status.secret.name, spec.peer.secret.name]

  - kinds: GatewayPolicy,RouteAuthFilter.consul.hashicorp.com
    evidence:
      level: docs
      repository: hashicorp/consul-k8s
      path: control-plane/api/v1alpha1
    checks:
      - is: Accepted
      - isIfPresent: [ResolvedRefs, Programmed]
      - isNot: PartiallyInvalid

  - kinds: GatewayClassConfig,MeshService,RouteRetryFilter,RouteTimeoutFilter.consul.hashicorp.com
    evidence:
      level: docs
      repository: hashicorp/consul-k8s
      path: control-plane/config/crd/bases
    checks: []
