- healthy:
    apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata: { name: main, generation: 2 }
    spec: { replicas: 2 }
    status:
      replicas: 2
      updatedReplicas: 2
      availableReplicas: 2
      conditions:
        - { type: Available, status: "True", observedGeneration: 2 }
        - { type: Reconciled, status: "True", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: one shard runs the old revision
      with: { spec: { shards: 2 }, status: { replicas: 4, availableReplicas: 4 } }
      says: "updatedReplicas is 2, wanted 4"
  broken:
    - why: a pod is down
      with:
        {
          status: { conditions: [{ type: Available, status: Degraded, reason: SomePodsNotReady }] },
        }
      says: SomePodsNotReady
    - why: its StatefulSet is being replaced
      with:
        { spec.replicas: null, status: { replicas: 0, updatedReplicas: 0, availableReplicas: 0 } }
      says: "fewer pods"
  alsoHealthy:
    - why: it is scaled to zero
      with: { spec.replicas: 0, status: { replicas: 0, updatedReplicas: 0, availableReplicas: 0 } }
    - why: it selects nothing yet
      with: { status.conditions: [Available=True@2, Reconciled=True:NoSelectedResources@2] }

- healthy:
    apiVersion: monitoring.coreos.com/v1
    kind: ServiceMonitor
    metadata: { name: shop, generation: 2 }
    spec: { endpoints: [{ port: metrics }] }
  stale:
    - why: an earlier spec was accepted
      with:
        {
          status:
            {
              bindings:
                [
                  {
                    name: main,
                    conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }],
                  },
                ],
            },
        }
      says: out of date
  broken:
    - why: it was rejected
      with:
        {
          status:
            {
              bindings:
                [
                  {
                    name: main,
                    conditions:
                      [
                        {
                          type: Accepted,
                          status: "False",
                          reason: InvalidConfiguration,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: InvalidConfiguration
  alsoHealthy:
    - why: it was accepted
      with:
        {
          status:
            {
              bindings:
                [
                  {
                    name: main,
                    conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }],
                  },
                ],
            },
        }

- healthy:
    apiVersion: monitoring.rhobs/v1alpha1
    kind: MonitoringStack
    metadata: { name: shop, generation: 2 }
    spec: { retention: "1d" }
    status:
      conditions:
        - { type: Available, status: "True", observedGeneration: 2 }
        - { type: Reconciled, status: "True", observedGeneration: 2 }
        - { type: ResourceDiscovery, status: "False", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date

- healthy:
    apiVersion: monitoring.rhobs/v1
    kind: Alertmanager
    spec: { replicas: 1 }
    status:
      {
        replicas: 1,
        updatedReplicas: 1,
        availableReplicas: 1,
        conditions: [Available=True@2, Reconciled=True@2],
      }

- healthy:
    apiVersion: monitoring.rhobs/v1
    kind: PodMonitor
    spec: { podMetricsEndpoints: [{ port: metrics }] }

- healthy:
    apiVersion: azmonitoring.coreos.com/v1
    kind: PodMonitor
    spec: { podMetricsEndpoints: [{ port: metrics }] }
