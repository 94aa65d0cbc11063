project: Gloo Edge
rules:
  - kinds: "*.gateway.solo.io"
    evidence:
      level: docs
      repository: solo-io/solo-kit
      path: api/v1/status.proto
    checks:
      - named: accepted

  - kinds: Proxy,Settings,Upstream,UpstreamGroup.gloo.solo.io
    evidence:
      level: docs
      repository: solo-io/solo-kit
      path: api/v1/status.proto
    checks:
      - named: accepted

  - kinds: AuthConfig.enterprise.gloo.solo.io
    evidence:
      level: docs
      repository: solo-io/solo-kit
      path: api/v1/status.proto
    checks:
      - named: accepted

  - kinds: GraphQLApi.graphql.gloo.solo.io
    evidence:
      level: docs
      repository: solo-io/solo-kit
      path: api/v1/status.proto
    checks:
      - named: accepted

  - kinds: RateLimitConfig.ratelimit.solo.io
    evidence:
      level: docs
      repository: solo-io/solo-apis
      path: api/rate-limiter/v1alpha1
    checks:
      - field: status.state
        in: [ACCEPTED, 1]

  - kinds: GatewayParameters,DirectResponse.gateway.gloo.solo.io
    evidence:
      level: docs
      repository: solo-io/gloo
      path: projects/gateway2/api/v1alpha1
    checks: []
