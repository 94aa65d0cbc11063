project: Apache APISIX
rules:
  # Version 1 of the controller writes ResourcesAvailable, and version 2 Accepted.
  - kinds: ApisixRoute,ApisixUpstream,ApisixTls,ApisixConsumer,ApisixPluginConfig,ApisixGlobalRule,ApisixClusterConfig.apisix.apache.org
    evidence:
      level: controller
      repository: apache/apisix-ingress-controller
      path: internal/controller/utils.go
      commit: "d510f6656c5d2289dbb9b4c02c3c3473ff8abb2f"
    checks:
      - isFirstOf: [Accepted, ResourcesAvailable]

  - kinds: Consumer.apisix.apache.org
    evidence:
      level: controller
      repository: apache/apisix-ingress-controller
      path: internal/controller/consumer_controller.go
      commit: "d510f6656c5d2289dbb9b4c02c3c3473ff8abb2f"
    checks:
      - isFirstOf: [Available, Accepted]
      - isIfPresent: Accepted

  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: BackendTrafficPolicy,HTTPRoutePolicy,L4RoutePolicy.apisix.apache.org
    evidence:
      level: controller
      repository: apache/apisix-ingress-controller
      path: internal/controller/status.go
      commit: "d510f6656c5d2289dbb9b4c02c3c3473ff8abb2f"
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

  - kinds: GatewayProxy,PluginConfig.apisix.apache.org
    evidence:
      level: docs
      repository: apache/apisix-ingress-controller
      path: config/crd/bases
    checks: []
