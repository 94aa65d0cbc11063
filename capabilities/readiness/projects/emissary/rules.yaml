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
      status: Emissary itself writes no status on a Host.
      generation: Its status has no field for a generation.

  # A Mapping's state is written only if that is turned on.
  - kinds: Mapping.getambassador.io
    evidence:
      level: controller
      repository: emissary-ingress/emissary
      path: python/ambassador/src/ambassador/ir/irbasemapping.py
      commit: "3ebe0f4687ff6245c5a8e7c9db114a0bb1546d3b"
    checks:
      - when: { has: status.state }
        then:
          - field: status.state
            in: Running
    waives:
      status: It is written only with AMBASSADOR_UPDATE_MAPPING_STATUS=true.
      generation: Its controller records no generation.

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
