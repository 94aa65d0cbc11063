project: Airlock Microgateway
rules:
  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: AccessControlPolicy,ContentSecurityPolicy,CustomResponsePolicy,EnvoyExtensionPolicy,ICAPPolicy,LogMaskingPolicy,RateLimitPolicy.microgateway.airlock.com
    evidence:
      level: docs
      repository: airlock/microgateway
      path: deploy/charts/airlock-microgateway/crds
    stamps:
      - eachIfAny: status.ancestors
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.ancestors
        checks:
          - is: Accepted
          - isIfPresent: [ResolvedRefs, Programmed]
          - isNot: PartiallyInvalid

  # What the policies refer to. Faults in these show on the policy.
  - kinds: AccessControl,APIProtection,ContentSecurity,CSRFProtection,CustomResponse,DenyRules,GraphQL,HeaderRewrites.microgateway.airlock.com
    evidence:
      level: docs
      repository: airlock/microgateway
      path: deploy/charts/airlock-microgateway/crds
    checks: []

  - kinds: EnvoyCluster,EnvoyHTTPFilter,GatewayParameters,ICAPProvider,Limits,OpenAPI,Parser,Telemetry.microgateway.airlock.com
    evidence:
      level: docs
      repository: airlock/microgateway
      path: deploy/charts/airlock-microgateway/crds
    checks: []

  - kinds: IdentityPropagation,JWKS,JWT,OIDCProvider,OIDCRelyingParty,RedisProvider,SessionHandling,TokenExchange.microgateway.airlock.com
    evidence:
      level: docs
      repository: airlock/microgateway
      path: deploy/charts/airlock-microgateway/crds
    checks: []
