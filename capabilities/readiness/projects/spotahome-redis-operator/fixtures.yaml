- healthy:
    apiVersion: databases.spotahome.com/v1
    kind: RedisFailover
    metadata: { name: shop, generation: 2 }
    spec: { redis: { replicas: 3 } }
  stale:
    - why: a fork has not finished with it
      with: { status: { state: Creating } }
      says: state is Creating
  broken:
    - why: a fork reports trouble
      with: { status: { state: NotHealthy } }
      says: NotHealthy
