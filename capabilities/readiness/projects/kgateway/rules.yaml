project: kgateway
shared:
  - &attached
    all:
      - is: Accepted
      - isIfPresent: [ResolvedRefs, Programmed]
      - isNot: PartiallyInvalid
  # A policy that loses to another is still Accepted, and so is one with only some valid parts.
  - &inForce
    all:
      - isIfPresent: Attached
      - is: Accepted
        reasons: [Valid, Accepted]
rules:
  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: TrafficPolicy,BackendConfigPolicy,HTTPListenerPolicy,ListenerPolicy.gateway.kgateway.dev
    evidence:
      level: controller
      repository: kgateway-dev/kgateway
      path: pkg/reports/policy.go
      commit: "02283691de"
    stamps:
      - eachIfAny: status.ancestors
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.ancestors
        checks:
          - *attached
          - *inForce

  - kinds: AgentgatewayPolicy.agentgateway.dev
    evidence:
      level: docs
      repository: kgateway-dev/kgateway
      path: install/helm/kgateway-crds/templates
    stamps:
      - eachIfAny: status.ancestors
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.ancestors
        checks:
          - *attached
          - *inForce

  - kinds: Backend.gateway.kgateway.dev
    evidence:
      level: controller
      repository: kgateway-dev/kgateway
      path: pkg/kgateway/extensions2/pluginutils/status.go
      commit: "ba800dda1a"
    checks:
      - is: Accepted
      # An EC2 backend is Accepted even if it finds no instance.
      - isIfPresent: EndpointsDiscovered

  - kinds: AgentgatewayBackend.agentgateway.dev
    evidence:
      level: docs
      repository: kgateway-dev/kgateway
      path: install/helm/kgateway-crds/templates
    checks:
      - is: Accepted

  - kinds: GatewayExtension,DirectResponse.gateway.kgateway.dev
    evidence:
      level: docs
      repository: kgateway-dev/kgateway
      path: install/helm/kgateway-crds/templates
    checks:
      - isIfPresent: Accepted
      - eachIfAny: status.ancestors
        checks:
          - *attached
    waives:
      status: Older releases write none on these kinds.
      generation: An object with no status cannot show an edit.

  - kinds: GatewayParameters.gateway.kgateway.dev
    evidence:
      level: docs
      repository: kgateway-dev/kgateway
      path: install/helm/kgateway-crds/templates
    checks: []

  - kinds: AgentgatewayParameters.agentgateway.dev
    evidence:
      level: docs
      repository: kgateway-dev/kgateway
      path: install/helm/kgateway-crds/templates
    checks: []
