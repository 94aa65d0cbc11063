project: Elastic Cloud on Kubernetes
shared:
  - &associated
    all:
      - fieldIfSet: status.associationStatus
        in: Established
      - fieldIfSet: status.elasticsearchAssociationStatus
        in: Established
      - fieldIfSet: status.kibanaAssociationStatus
        in: Established
rules:
  - kinds: Elasticsearch.elasticsearch.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/apis/elasticsearch/v1/status.go
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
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
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
    checks:
      # Green only means that the Deployment is Available, as it is all through a rollout.
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - field: status.health
        in: green
      - *associated
      - when: { has: spec.count }
        then:
          - counts: status.availableNodes
            wanted: spec.count
      - countsIfSet: status.count
        wanted: spec.count

  - kinds: ApmServer.apm.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - field: status.health
        in: green
      - *associated
      - when: { has: spec.count }
        then:
          - counts: status.availableNodes
            wanted: spec.count
      - countsIfSet: status.count
        wanted: spec.count

  - kinds: EnterpriseSearch.enterprisesearch.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - field: status.health
        in: green
      - *associated
      - when: { has: spec.count }
        then:
          - counts: status.availableNodes
            wanted: spec.count
      - countsIfSet: status.count
        wanted: spec.count

  - kinds: ElasticMapsServer.maps.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - field: status.health
        in: green
      - *associated
      - when: { has: spec.count }
        then:
          - counts: status.availableNodes
            wanted: spec.count
      - countsIfSet: status.count
        wanted: spec.count

  - kinds: PackageRegistry.packageregistry.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/controller/common/status.go
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - field: status.health
        in: green
      - *associated
      - when: { has: spec.count }
        then:
          - counts: status.availableNodes
            wanted: spec.count
      - countsIfSet: status.count
        wanted: spec.count

  - kinds: Beat.beat.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/apis/beat/v1beta1
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - field: status.health
        in: green

  - kinds: Agent.agent.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/apis/agent/v1alpha1
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - field: status.health
        in: green

  - kinds: Logstash.logstash.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/apis/logstash/v1alpha1
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - fieldIfSet: status.health
        in: green
      - counts: status.availableNodes
        wanted: spec.count

  - kinds: ElasticsearchAutoscaler.autoscaling.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/apis/common/v1alpha1/autoscaling_status.go
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - is: [Active, Healthy]

  - kinds: StackConfigPolicy.stackconfigpolicy.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/apis/stackconfigpolicy/v1alpha1/stackconfigpolicy_types.go
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - field: status.phase
        in: Ready
      # A cluster whose phase is Unknown leaves the policy Ready.
      - when: { has: status.resources }
        then:
          - counts: status.ready
            wanted: status.resources

  - kinds: AutoOpsAgentPolicy.autoops.k8s.elastic.co
    evidence:
      level: docs
      repository: elastic/cloud-on-k8s
      path: pkg/apis/autoops/v1alpha1
    checks:
      - pausedByAnnotation: eck.k8s.elastic.co/managed
        value: "false"
      - field: status.phase
        in: Ready
