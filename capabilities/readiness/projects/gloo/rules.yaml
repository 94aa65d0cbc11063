project: Gloo Edge
rules:
  - kinds: "*.gateway.solo.io"
    evidence:
      level: controller
      repository: solo-io/solo-kit
      path: pkg/api/v2/reporter/reporter.go
      commit: "0860a88b46cedbb5a344132a91515555a92267ce"
    checks:
      - named: accepted
    waives:
      generation: Its reporter records no generation.

  - kinds: Proxy,Settings,Upstream,UpstreamGroup.gloo.solo.io
    evidence:
      level: controller
      repository: solo-io/solo-kit
      path: pkg/api/v2/reporter/reporter.go
      commit: "0860a88b46cedbb5a344132a91515555a92267ce"
    checks:
      - named: accepted
    waives:
      generation: Its reporter records no generation.

  - kinds: AuthConfig.enterprise.gloo.solo.io
    evidence:
      level: controller
      repository: solo-io/solo-kit
      path: pkg/api/v2/reporter/reporter.go
      commit: "0860a88b46cedbb5a344132a91515555a92267ce"
    checks:
      - named: accepted
    waives:
      generation: Its reporter records no generation.

  - kinds: GraphQLApi.graphql.gloo.solo.io
    evidence:
      level: controller
      repository: solo-io/solo-kit
      path: pkg/api/v2/reporter/reporter.go
      commit: "0860a88b46cedbb5a344132a91515555a92267ce"
    checks:
      - named: accepted
    waives:
      generation: Its reporter records no generation.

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
