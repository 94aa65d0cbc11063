- healthy:
    apiVersion: pingcap.com/v1alpha1
    kind: TidbCluster
    metadata: { name: shop, generation: 2 }
    spec: { version: v8.1.0, tikv: { replicas: 3 } }
    status:
      tikv: { phase: Normal, image: "pingcap/tikv:v8.1.0", statefulSet: { readyReplicas: 3 } }
      conditions: [{ type: Ready, status: "True" }]
  stale:
    - why: its version was changed
      with: { spec: { version: v8.5.0 } }
      says: wanted version v8.5.0
    - why: it was scaled
      with: { spec: { tikv: { replicas: 4 } } }
      says: wanted 4
  broken:
    - why: it is scaling in
      with: { status: { tikv: { phase: Scale } } }
      says: phase is Scale
  alsoHealthy:
    - why: a failover added a store
      with: { status: { tikv: { statefulSet: { readyReplicas: 4 } } } }
    - why: a component has its own version
      with: { spec: { version: v8.5.0, tikv: { version: v8.1.0 } } }
