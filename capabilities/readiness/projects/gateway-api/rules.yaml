project: Gateway API
shared:
  - &attached
    all:
      - is: Accepted
      - isIfPresent: [ResolvedRefs, Programmed]
      - isNot: PartiallyInvalid
  # A class or a Gateway can be Accepted without its parameters, or with some listeners refused.
  - &whole
    when: { shows: Accepted, reasons: [InvalidParameters, ListenersNotValid] }
    then:
      - heldBy: Accepted
rules:
  - kinds: GatewayClass.gateway.networking.k8s.io
    evidence:
      level: controller
      repository: envoyproxy/gateway
      path: internal/gatewayapi/status/gatewayclass.go
      commit: "d32f282942"
    stamps:
      - named: conditionsCurrent
    checks:
      - is: Accepted
      - isIfPresent: ResolvedRefs
      - *whole

  - kinds: Gateway.gateway.networking.k8s.io
    evidence:
      level: controller
      repository: envoyproxy/gateway
      path: internal/gatewayapi/status/gateway.go
      commit: "d32f282942"
    stamps:
      - named: conditionsCurrent
    checks:
      # A Gateway stays Programmed while some of its listeners are refused.
      - isIfPresent: [Accepted, ResolvedRefs]
      - is: Programmed
      - eachIfAny: status.listeners
        checks:
          - isIfPresent: [Accepted, ResolvedRefs, Programmed]
          - isNot: Conflicted
      - *whole
      - heldBy: networking.gke.io/GatewayHealthy=False

  - kinds: ListenerSet.gateway.networking.k8s.io
    evidence:
      level: controller
      repository: envoyproxy/gateway
      path: internal/gatewayapi/status/listenerset.go
      commit: "d32f282942"
    stamps:
      - named: conditionsCurrent
    checks:
      - isIfPresent: [Accepted, ResolvedRefs]
      - is: Programmed
      - eachIfAny: status.listeners
        checks:
          - isIfPresent: [Accepted, ResolvedRefs, Programmed]
          - isNot: Conflicted
      - *whole

  - kinds: XListenerSet.gateway.networking.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/gateway-api
      path: config/crd/experimental
    stamps:
      - named: conditionsCurrent
    checks:
      - isIfPresent: [Accepted, ResolvedRefs]
      - is: Programmed
      - eachIfAny: status.listeners
        checks:
          - isIfPresent: [Accepted, ResolvedRefs, Programmed]
          - isNot: Conflicted
      - *whole

  # The status that Gateway API prescribes for routes: an entry for each parent.
  - kinds: HTTPRoute,GRPCRoute,TLSRoute,TCPRoute,UDPRoute.gateway.networking.k8s.io
    evidence:
      level: controller
      repository: envoyproxy/gateway
      path: internal/gatewayapi/route.go
      commit: "d32f282942"
    stamps:
      # Puts `objection` to the answers of each parent in the spec, each shaped as an object.
      - named: parentsCurrent
    checks:
      - when: { named: namesParents }
        then:
          - eachIfAny: status.parents
            checks:
              - when: { named: currentAnswer }
                then:
                  # GKE accepts a route first, and reports the load balancer's errors in Reconciled.
                  - *attached
                  - isIfPresent: Reconciled
                  # Envoy Gateway reports a Service with no ready endpoints here.
                  - heldBy: BackendsAvailable=False
        else:
          - each: status.parents
            checks:
              - *attached
              - isIfPresent: Reconciled
      - named: parentsAnswered

  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: BackendTLSPolicy,BackendLBPolicy.gateway.networking.k8s.io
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

  - kinds: XBackendTrafficPolicy.gateway.networking.x-k8s.io
    evidence:
      level: controller
      repository: istio/istio
      path: pilot/pkg/config/kube/gateway/backend_policies.go
      commit: "86c9f01fd7"
    stamps:
      - eachIfAny: status.ancestors
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.ancestors
        checks:
          - *attached

  - kinds: XMesh.gateway.networking.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/gateway-api
      path: config/crd/experimental
    checks:
      - is: Accepted

  - kinds: ReferenceGrant,ReferencePolicy.gateway.networking.k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/gateway-api
      path: config/crd/experimental
    checks: []
