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
    - why: it is yet to scale up from zero
      with:
        {
          status.conditions:
            ["AllReplicasReady=False:ScaledToZero", ClusterAvailable=False, ReconcileSuccess=True],
        }
      says: ScaledToZero
    - why: it is paused
      with: { metadata: { labels: { rabbitmq.com/pauseReconciliation: "true" } } }
      says: paused by label
  alsoHealthy:
    - why: it is scaled to zero
      with:
        {
          spec.replicas: 0,
          status.conditions:
            ["AllReplicasReady=False:ScaledToZero", ClusterAvailable=False, ReconcileSuccess=True],
        }

- healthy:
    apiVersion: rabbitmq.com/v1beta1
    kind: Vhost
    metadata: { name: shop, generation: 2 }
    spec: { name: shop }
    status:
      observedGeneration: 2
      conditions: [{ type: Ready, status: "True" }]
  broken:
    - why: the broker refused it
      with: { status: { conditions: [{ type: Ready, status: "False" }] } }
      says: Ready=False
