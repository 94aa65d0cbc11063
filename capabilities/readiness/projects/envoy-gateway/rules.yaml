project: Envoy Gateway
shared:
  - &attached
    all:
      - is: Accepted
      - isIfPresent: [ResolvedRefs, Programmed]
      - isNot: PartiallyInvalid
rules:
  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: SecurityPolicy,BackendTrafficPolicy,ClientTrafficPolicy,EnvoyExtensionPolicy,EnvoyPatchPolicy.gateway.envoyproxy.io
    evidence:
      level: docs
      repository: envoyproxy/gateway
      path: internal/gatewayapi/status/policy.go
    stamps:
      - eachIfAny: status.ancestors
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.ancestors
        checks:
          - *attached

  # Some releases report an accepted Backend as Invalid=True, with the reason Accepted.
  - kinds: Backend.gateway.envoyproxy.io
    evidence:
      level: docs
      repository: envoyproxy/gateway
      path: internal/gatewayapi/status/backend.go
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
      level: docs
      repository: envoyproxy/gateway
      path: charts/gateway-helm/crds
    checks:
      - eachIfAny: status.ancestors
        checks:
          - *attached
    waives:
      status: Its status is optional.

  - kinds: AIGatewayRoute,AIServiceBackend,BackendSecurityPolicy,MCPRoute.aigateway.envoyproxy.io
    evidence:
      level: docs
      repository: envoyproxy/ai-gateway
      path: api/v1alpha1
    checks:
      - is: Accepted
