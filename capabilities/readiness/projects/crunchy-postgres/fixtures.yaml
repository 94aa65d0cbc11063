- healthy:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: { name: shop, generation: 2 }
    spec: { instances: [{ name: "", replicas: 2 }] }
    status:
      observedGeneration: 2
      instances: [{ name: "00", replicas: 2, readyReplicas: 2, updatedReplicas: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it has no status yet
      with: { status: null }
      says: status.instances is empty
  broken:
    - why: a pod has the old spec
      with: { status: { instances: [{ name: "00", readyReplicas: 2, updatedReplicas: 1 }] } }
      says: updatedReplicas is 1
    - why: a new set has no pods
      with: { spec: { instances: [{ name: "", replicas: 2 }, { name: reports }] } }
      says: instance set reports
    - why: its proxy is down
      with:
        {
          spec: { proxy: { pgBouncer: { replicas: 1 } } },
          status: { conditions: [{ type: ProxyAvailable, status: "False" }] },
        }
      says: ProxyAvailable=False
    - why: it is shut down
      with: { spec: { shutdown: true } }
      says: paused
