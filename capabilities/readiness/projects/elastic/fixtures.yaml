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
      health: green
      count: 2
      availableNodes: 2
      elasticsearchAssociationStatus: Established
  broken:
    - why: a rollout has added a pod
      with: { status: { count: 3 } }
      says: status.count is 3
    - why: it has lost Elasticsearch
      with: { status: { elasticsearchAssociationStatus: Pending } }
      says: is Pending

- healthy:
    apiVersion: stackconfigpolicy.k8s.elastic.co/v1alpha1
    kind: StackConfigPolicy
    metadata: { name: shop, generation: 2 }
    spec: { resourceSelector: {} }
    status:
      phase: Ready
      resources: 2
      ready: 2
  broken:
    - why: a cluster has not taken it
      with: { status: { ready: 1 } }
      says: wanted 2
