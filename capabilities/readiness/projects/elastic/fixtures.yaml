- healthy:
    apiVersion: elasticsearch.k8s.elastic.co/v1
    kind: Elasticsearch
    metadata: { name: shop, generation: 2 }
    spec: { version: 8.15.0, nodeSets: [{ name: master, count: 3 }, { name: data, count: 2 }] }
    status:
      observedGeneration: 2
      phase: Ready
      health: green
      availableNodes: 5
      version: 8.15.0
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a node is missing
      with: { status: { availableNodes: 4 } }
      says: wanted 5
    - why: it is not managed
      with: { metadata: { annotations: { eck.k8s.elastic.co/managed: "false" } } }
      says: paused

- healthy:
    apiVersion: kibana.k8s.elastic.co/v1
    kind: Kibana
    metadata: { name: shop, generation: 2 }
    spec: { count: 2 }
    status:
      observedGeneration: 2
      health: green
      count: 2
      availableNodes: 2
      elasticsearchAssociationStatus: Established
  broken:
    - why: it has lost its package registry
      with: { status.packageRegistryAssociationStatus: Failed }
      says: is Failed
    - why: its orchestration is paused
      with: { metadata: { annotations: { eck.k8s.elastic.co/pause-orchestration: "true" } } }
      says: paused
    - why: a rollout has added a pod
      with: { status: { count: 3 } }
      says: status.count is 3
    - why: it has lost Elasticsearch
      with: { status: { elasticsearchAssociationStatus: Pending } }
      says: is Pending
  alsoHealthy:
    - why: its orchestration was resumed
      with: { status.conditions: [OrchestrationPaused=False] }

- healthy:
    apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
    kind: StackConfigPolicy
    metadata: { name: shop, generation: 2 }
    spec: { resourceSelector: {} }
    status:
      observedGeneration: 2
      phase: Ready
      resources: 2
      ready: 2
  broken:
    - why: a cluster has not taken it
      with: { status: { ready: 1 } }
      says: wanted 2

- healthy:
    apiVersion: apm.k8s.elastic.co/v1
    kind: ApmServer
    spec: { count: 1 }
    status: { observedGeneration: 2, health: green, count: 1, availableNodes: 1 }

- healthy:
    apiVersion: enterprisesearch.k8s.elastic.co/v1
    kind: EnterpriseSearch
    spec: { count: 1 }
    status: { observedGeneration: 2, health: green, count: 1, availableNodes: 1 }

- healthy:
    apiVersion: maps.k8s.elastic.co/v1alpha1
    kind: ElasticMapsServer
    spec: { count: 1 }
    status: { observedGeneration: 2, health: green, count: 1, availableNodes: 1 }

- healthy:
    apiVersion: packageregistry.k8s.elastic.co/v1alpha1
    kind: PackageRegistry
    spec: { count: 1 }
    status: { observedGeneration: 2, health: green, count: 1, availableNodes: 1 }

- healthy:
    apiVersion: beat.k8s.elastic.co/v1beta1
    kind: Beat
    spec: { daemonSet: {} }
    status: { observedGeneration: 2, health: green, expectedNodes: 2, availableNodes: 2 }

- healthy:
    apiVersion: agent.k8s.elastic.co/v1alpha1
    kind: Agent
    spec: { daemonSet: {} }
    status: { observedGeneration: 2, health: green, expectedNodes: 2, availableNodes: 2 }

- healthy:
    apiVersion: logstash.k8s.elastic.co/v1alpha1
    kind: Logstash
    spec: { count: 2 }
    status: { observedGeneration: 2, health: green, expectedNodes: 2, availableNodes: 2 }

- healthy:
    apiVersion: autoscaling.k8s.elastic.co/v1alpha1
    kind: ElasticsearchAutoscaler
    status:
      { observedGeneration: 2, conditions: [Active=True, Healthy=True, Limited=False, Online=True] }

- healthy:
    apiVersion: autoops.k8s.elastic.co/v1alpha1
    kind: AutoOpsAgentPolicy
    status: { observedGeneration: 2, phase: Ready, resources: 1, ready: 1 }
