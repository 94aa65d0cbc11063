- healthy:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: { name: shop, generation: 2 }
    spec: { pools: [{ name: a, servers: 4 }] }
    status:
      currentState: Initialized
      healthStatus: green
      availableReplicas: 4
  stale:
    - why: a pool was added
      with: { spec: { pools: [{ name: a, servers: 4 }, { name: b, servers: 4 }] } }
      says: wanted 8
  broken:
    - why: drives are offline
      with: { status: { healthStatus: yellow } }
      says: yellow
