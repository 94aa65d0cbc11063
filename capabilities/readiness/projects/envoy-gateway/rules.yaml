project: Envoy Gateway
shared:
  - &attached
    all:
      - is: Accepted
      - isIfPresent: [ResolvedRefs, Programmed]
      - isNot: PartiallyInvalid
rules:
  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: SecurityPolicy,BackendTrafficPolicy,ClientTrafficPolicy,EnvoyExtensionPolicy.gateway.envoyproxy.io
    evidence:
      level: controller
      repository: envoyproxy/gateway
      path: internal/gatewayapi/status/policy.go
      commit: "d32f282942"
    stamps:
      - eachIfAny: status.ancestors
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.ancestors
        checks:
          - *attached

  # It is Accepted before its patches are tried.
  - kinds: EnvoyPatchPolicy.gateway.envoyproxy.io
    evidence:
      level: controller
      repository: envoyproxy/gateway
      path: internal/gatewayapi/status/envoypatchpolicy.go
      commit: "d32f282942"
    stamps:
      - eachIfAny: status.ancestors
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.ancestors
        checks:
          - is: [Accepted, Programmed]

  # Some releases report an accepted Backend as Invalid=True, with the reason Accepted.
  - kinds: Backend.gateway.envoyproxy.io
    evidence:
      level: controller
      repository: envoyproxy/gateway
      path: internal/gatewayapi/status/backend.go
      commit: "d32f282942"
    stamps:
      - named: conditionsCurrent
    checks:
      - when: { shows: Invalid, reasons: Accepted }
        then:
          - isIfPresent: Accepted
        else:
          - is: Accepted
    waives:
      condition=Invalid: An accepted Backend can have this type, with the reason Accepted.

  - kinds: EnvoyProxy,HTTPRouteFilter.gateway.envoyproxy.io
    evidence:
      level: controller
      repository: envoyproxy/gateway
      path: internal/gatewayapi/status/envoyproxy.go
      commit: "d32f282942"
    checks:
      - eachIfAny: status.ancestors
        checks:
          - *attached
    waives:
      status: A filter has none, and an EnvoyProxy only in recent releases, once something refers to it.
      generation: An object with no status cannot show an edit.

  - kinds: AIGatewayRoute,AIServiceBackend,BackendSecurityPolicy,MCPRoute,GatewayConfig,QuotaPolicy.aigateway.envoyproxy.io
    evidence:
      level: controller
      repository: envoyproxy/ai-gateway
      path: internal/controller/controller.go
      commit: "c217da8a53"
    checks:
      - is: Accepted
    waives:
      generation: Its status carries no generation.
