project: Emissary-ingress
rules:
  # Only Edge Stack writes a Host's state.
  - kinds: Host.getambassador.io
    evidence:
      level: docs
      repository: emissary-ingress/emissary
      path: pkg/api/getambassador.io/v3alpha1/crd_host.go
    checks:
      - when: { has: status.state }
        then:
          - explained: status.errorReason
            checks:
              - field: status.state
                in: Ready
    waives:
      status: Its status is optional.

  # A Mapping's state is written only if that is turned on.
  - kinds: Mapping.getambassador.io
    evidence:
      level: docs
      repository: emissary-ingress/emissary
      path: pkg/api/getambassador.io/v3alpha1/crd_mapping.go
    checks:
      - when: { has: status.state }
        then:
          - field: status.state
            in: Running
    waives:
      status: Its status is optional.

  - kinds: Listener,Module,TCPMapping,TLSContext,DevPortal,ConsulResolver,KubernetesEndpointResolver,KubernetesServiceResolver.getambassador.io
    evidence:
      level: docs
      repository: emissary-ingress/emissary
      path: pkg/api/getambassador.io/v3alpha1
    checks: []

  - kinds: AuthService,LogService,RateLimitService,TracingService,Filter,FilterPolicy,RateLimit.getambassador.io
    evidence:
      level: docs
      repository: emissary-ingress/emissary
      path: pkg/api/getambassador.io/v3alpha1
    checks: []
