- healthy:
    apiVersion: rabbitmq.com/v1beta1
    kind: RabbitmqCluster
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 3 }
    status:
      observedGeneration: 2
      conditions:
        [
          { type: AllReplicasReady, status: "True" },
          { type: ClusterAvailable, status: "True" },
          { type: NoWarnings, status: "False" },
          { type: ReconcileSuccess, status: "True" },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it is paused
      with: { metadata: { labels: { rabbitmq.com/pauseReconciliation: "true" } } }
      says: paused by label

- healthy:
    apiVersion: rabbitmq.com/v1beta1
    kind: Vhost
    metadata: { name: shop, generation: 2 }
    spec: { name: shop }
    status:
      conditions: [{ type: Ready, status: "True" }]
  broken:
    - why: the broker refused it
      with: { status: { conditions: [{ type: Ready, status: "False" }] } }
      says: Ready=False
