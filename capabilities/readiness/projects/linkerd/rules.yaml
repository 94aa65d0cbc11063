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
      level: controller
      repository: linkerd/linkerd2
      path: policy-controller/k8s/status/src/index.rs
      commit: "b24cd40598"
    checks: []

  - kinds: ServiceProfile.linkerd.io
    evidence:
      level: controller
      repository: linkerd/linkerd2
      path: controller/api/destination/watcher/profile_watcher.go
      commit: "b24cd40598"
    checks: []

  # The status that Gateway API prescribes for routes: an entry for each parent.
  # Linkerd puts no generation in its answers, so they cannot be relied on to show an edit.
  - kinds: HTTPRoute.policy.linkerd.io
    evidence:
      level: controller
      repository: linkerd/linkerd2
      path: policy-controller/k8s/status/src/index.rs
      commit: "b24cd40598"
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
    waives:
      generation: Its status carries no generation.

  - kinds: EgressNetwork,HTTPLocalRateLimitPolicy.policy.linkerd.io
    evidence:
      level: controller
      repository: linkerd/linkerd2
      path: policy-controller/k8s/status/src/index.rs
      commit: "b24cd40598"
    checks:
      - is: Accepted
    waives:
      generation: Its status carries no generation.

  - kinds: ExternalWorkload.workload.linkerd.io
    evidence:
      level: docs
      repository: linkerd/linkerd2
      path: charts/linkerd-crds/templates/workload/external-workload.yaml
    checks:
      - is: Ready
    waives:
      generation: Its status carries no generation.

  # The status lists the services that are exported, of which there may be none.
  - kinds: Link.multicluster.linkerd.io
    evidence:
      level: controller
      repository: linkerd/linkerd2
      path: multicluster/service-mirror/cluster_watcher.go
      commit: "b24cd40598"
    checks:
      - eachIfAny: status.mirrorServices
        checks:
          - named: everyConditionTrue
      - eachIfAny: status.federatedServices
        checks:
          - named: everyConditionTrue
    waives:
      status: It is written only once the other cluster exports a service.
      generation: Its status carries no generation.

  - kinds: TrafficSplit.split.smi-spec.io
    evidence:
      level: docs
      repository: linkerd/linkerd-smi
      path: charts/linkerd-smi
    checks: []
