project: Elastic Cloud on Kubernetes
shared:
  # With orchestration paused, observedGeneration moves on though the edit is not applied.
  - &managed
    all:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - pausedByAnnotation: eck.k8s.elastic.co/pause-orchestration
        value: "true"
  # Green only means that the Deployment is Available, as it is all through a rollout.
  - &deployed
    all:
      - *managed
      - field: status.health
        in: green
      - fieldIfSet: status.associationStatus
        in: Established
      - fieldIfSet: status.elasticsearchAssociationStatus
        in: Established
      - fieldIfSet: status.kibanaAssociationStatus
        in: Established
      - fieldIfSet: status.enterpriseSearchAssociationStatus
        in: Established
      - fieldIfSet: status.packageRegistryAssociationStatus
        in: Established
      - when: { has: spec.count }
        then:
          - counts: status.availableNodes
            wanted: spec.count
      - countsIfSet: status.count
        wanted: spec.count
rules:
  - kinds: Elasticsearch.elasticsearch.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/elasticsearch/elasticsearch_controller.go
      commit: "7b93383d8e"
    checks:
      - *managed
      - field: status.phase
        in: Ready
      - field: status.health
        in: green
      - isIfPresent: [ReconciliationComplete, RunningDesiredVersion, ElasticsearchIsReachable]
      # It is green and Ready while nodes are still to be added or removed.
      - totals: status.availableNodes
        of: spec.nodeSets
        key: count

  - kinds: Kibana.kibana.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
      commit: "7b93383d8e"
    checks:
      - *deployed

  - kinds: ApmServer.apm.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
      commit: "7b93383d8e"
    checks:
      - *deployed

  - kinds: EnterpriseSearch.enterprisesearch.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
      commit: "7b93383d8e"
    checks:
      - *deployed

  - kinds: ElasticMapsServer.maps.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
      commit: "7b93383d8e"
    checks:
      - *deployed

  - kinds: PackageRegistry.packageregistry.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
      commit: "7b93383d8e"
    checks:
      - *deployed

  - kinds: Beat.beat.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/beat/common/health.go
      commit: "7b93383d8e"
    checks:
      - *managed
      - field: status.health
        in: green

  - kinds: Agent.agent.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/agent/health.go
      commit: "7b93383d8e"
    checks:
      - *managed
      - field: status.health
        in: green

  - kinds: Logstash.logstash.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/logstash/health.go
      commit: "7b93383d8e"
    checks:
      - *managed
      - fieldIfSet: status.health
        in: green
      - counts: status.availableNodes
        wanted: spec.count

  - kinds: ElasticsearchAutoscaler.autoscaling.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/apis/common/v1alpha1/autoscaling_status.go
      commit: "7b93383d8e"
    checks:
      - *managed
      - is: [Active, Healthy]

  - kinds: StackConfigPolicy.stackconfigpolicy.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/apis/stackconfigpolicy/v1alpha1/stackconfigpolicy_types.go
      commit: "7b93383d8e"
    checks:
      - *managed
      - field: status.phase
        in: Ready
      # A cluster whose phase is Unknown leaves the policy Ready.
      - when: { has: status.resources }
        then:
          - counts: status.ready
            wanted: status.resources

  - kinds: AutoOpsAgentPolicy.autoops.k8s.elastic.co
    evidence:
      level: controller
      repository: elastic/cloud-on-k8s
      path: pkg/controller/autoops/state.go
      commit: "7b93383d8e"
    checks:
      - *managed
      - field: status.phase
        in: Ready
