project: OpenSearch Operator
shared:
  # The phase is RUNNING from the first reconcile on. Old operators report no health.
  - &cluster
    all:
      - field: status.phase
        in: RUNNING
      - when: { has: status.health }
        then:
          - field: status.health
            in: green
          - totals: status.availableNodes
            of: spec.nodePools
            key: replicas
        else:
          - field: status.initialized
            in: true
      - sameIfSet: [status.version, spec.general.version]
      - eachIfAny: status.componentsStatus
        checks:
          - fieldIfSet: status.status
            in: [Finished, Upgraded, Ready]
  # The state is also CREATED while it waits for the cluster. Only the reason tells.
  - &created
    all:
      - field: status.state
        in: CREATED
      - fieldNot: status.reason
rules:
  - kinds: OpenSearchCluster.opensearch.opster.io
    evidence:
      level: controller
      repository: opensearch-project/opensearch-k8s-operator
      path: opensearch-operator/pkg/reconcilers/cluster.go
      commit: "ef6502ab27"
    checks:
      - *cluster
    waives:
      generation: Its status records no generation.

  # Users, roles, tenants, templates and policies.
  - kinds: "*.opensearch.opster.io"
    evidence:
      level: controller
      repository: opensearch-project/opensearch-k8s-operator
      path: opensearch-operator/pkg/reconcilers/role.go
      commit: "ef6502ab27"
    checks:
      - *created
    waives:
      generation: Its status records no generation.

  - kinds: OpenSearchCluster.opensearch.org
    evidence:
      level: controller
      repository: opensearch-project/opensearch-k8s-operator
      path: opensearch-operator/pkg/reconcilers/cluster.go
      commit: "ef6502ab27"
    checks:
      - *cluster
    waives:
      generation: Its status records no generation.

  - kinds: "*.opensearch.org"
    evidence:
      level: controller
      repository: opensearch-project/opensearch-k8s-operator
      path: opensearch-operator/pkg/reconcilers/role.go
      commit: "ef6502ab27"
    checks:
      - *created
    waives:
      generation: Its status records no generation.
