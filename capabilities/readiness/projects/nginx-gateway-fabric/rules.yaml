project: NGINX Gateway Fabric
rules:
  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: "*.gateway.nginx.org"
    evidence:
      level: controller
      repository: nginx/nginx-gateway-fabric
      path: internal/controller/status/prepare_requests.go
      commit: "e55bfe3396"
    stamps:
      - eachIfAny: status.ancestors
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.ancestors
        checks:
          - is: Accepted
          - isIfPresent: ResolvedRefs
          # A WAF policy stays Programmed, with its old bundle, when the new one cannot be fetched.
          - isIfPresent: Programmed
            reasons: [Programmed, BundleUpdated]
          - isNot: PartiallyInvalid

  - kinds: SnippetsFilter,AuthenticationFilter,ExternalLoadBalancer.gateway.nginx.org
    evidence:
      level: controller
      repository: nginx/nginx-gateway-fabric
      path: internal/controller/status/prepare_requests.go
      commit: "e55bfe3396"
    stamps:
      - eachIfAny: status.controllers
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.controllers
        checks:
          - is: Accepted

  - kinds: NginxGateway.gateway.nginx.org
    evidence:
      level: controller
      repository: nginx/nginx-gateway-fabric
      path: internal/controller/status/prepare_requests.go
      commit: "e55bfe3396"
    checks:
      - is: Valid

  - kinds: NginxProxy.gateway.nginx.org
    evidence:
      level: controller
      repository: nginx/nginx-gateway-fabric
      path: internal/controller/status/prepare_requests.go
      commit: "e55bfe3396"
    checks: []
