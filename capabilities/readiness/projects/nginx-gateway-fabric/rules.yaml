project: NGINX Gateway Fabric
rules:
  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: "*.gateway.nginx.org"
    evidence:
      level: docs
      repository: nginx/nginx-gateway-fabric
      path: config/crd/bases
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

  - kinds: SnippetsFilter,AuthenticationFilter.gateway.nginx.org
    evidence:
      level: docs
      repository: nginx/nginx-gateway-fabric
      path: apis/v1alpha1/snippetsfilter_types.go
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
      level: docs
      repository: nginx/nginx-gateway-fabric
      path: apis/v1alpha1/nginxgateway_types.go
    checks:
      - is: Valid

  - kinds: NginxProxy.gateway.nginx.org
    evidence:
      level: docs
      repository: nginx/nginx-gateway-fabric
      path: config/crd/bases
    checks: []
