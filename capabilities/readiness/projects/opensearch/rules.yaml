project: OpenSearch Operator
rules:
  # The phase is RUNNING from the first reconcile on. Old operators report no health.
  - kinds: OpenSearchCluster.opensearch.opster.io
    evidence:
      level: docs
      repository: opensearch-project/opensearch-k8s-operator
      path: opensearch-operator/api/v1/opensearch_types.go
    checks:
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
          - fieldNot: status.status
            in: InProgress

  # Users, roles, tenants, templates and policies.
  - kinds: "*.opensearch.opster.io"
    evidence:
      level: docs
      repository: opensearch-project/opensearch-k8s-operator
      path: opensearch-operator/api/v1
    checks:
      - field: status.state
        in: CREATED

  - kinds: OpenSearchCluster.opensearch.org
    evidence:
      level: docs
      repository: opensearch-project/opensearch-k8s-operator
      path: opensearch-operator/api/v1/opensearch_types.go
    checks:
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
          - fieldNot: status.status
            in: InProgress

  - kinds: "*.opensearch.org"
    evidence:
      level: docs
      repository: opensearch-project/opensearch-k8s-operator
      path: opensearch-operator/api/v1
    checks:
      - field: status.state
        in: CREATED
