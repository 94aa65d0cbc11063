project: Linkerd
shared:
  - &attached
    all:
      - is: Accepted
      - isIfPresent: [ResolvedRefs, Programmed]
      - isNot: PartiallyInvalid
rules:
  - kinds: Server,ServerAuthorization,AuthorizationPolicy,MeshTLSAuthentication,NetworkAuthentication.policy.linkerd.io
    evidence:
      level: docs
      repository: linkerd/linkerd2
      path: charts/linkerd-crds/templates
    checks: []

  - kinds: ServiceProfile.linkerd.io
    evidence:
      level: docs
      repository: linkerd/linkerd2
      path: charts/linkerd-crds/templates
    checks: []

  # The status that Gateway API prescribes for routes: an entry for each parent.
  # Linkerd puts no generation in its answers, so they cannot be relied on to show an edit.
  - kinds: HTTPRoute.policy.linkerd.io
    evidence:
      level: docs
      repository: linkerd/linkerd2
      path: charts/linkerd-crds/templates/policy/httproute.yaml
    checks:
      # Puts `objection` to the answers of each parent in the spec, each shaped as an object.
      - named: parentsCurrent
      - when: { named: namesParents }
        then:
          - eachIfAny: status.parents
            checks:
              - when: { named: currentAnswer }
                then:
                  - *attached
        else:
          - each: status.parents
            checks:
              - *attached
      - named: parentsAnswered

  - kinds: EgressNetwork,HTTPLocalRateLimitPolicy.policy.linkerd.io
    evidence:
      level: docs
      repository: linkerd/linkerd2
      path: charts/linkerd-crds/templates/policy/egress-network.yaml
    checks:
      - is: Accepted

  - kinds: ExternalWorkload.workload.linkerd.io
    evidence:
      level: docs
      repository: linkerd/linkerd2
      path: charts/linkerd-crds/templates/workload/external-workload.yaml
    checks:
      - is: Ready

  # The status lists the services that are exported, of which there may be none.
  - kinds: Link.multicluster.linkerd.io
    evidence:
      level: docs
      repository: linkerd/linkerd2
      path: multicluster/charts
    checks:
      - eachIfAny: status.mirrorServices
        checks:
          - named: everyConditionTrue
      - eachIfAny: status.federatedServices
        checks:
          - named: everyConditionTrue
    waives:
      status: Its status is optional.

  - kinds: TrafficSplit.split.smi-spec.io
    evidence:
      level: docs
      repository: linkerd/linkerd-smi
      path: charts/linkerd-smi
    checks: []
