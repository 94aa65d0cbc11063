- healthy:
    apiVersion: redis.redis.opstreelabs.in/v1beta2
    kind: RedisCluster
    metadata: { name: shop, generation: 2 }
    spec: { clusterSize: 3 }
    status:
      state: Ready
      readyLeaderReplicas: 3
      readyFollowerReplicas: 3
  stale:
    - why: it was scaled
      with: { spec: { clusterSize: 4 } }
      says: wanted 4
  broken:
    - why: it is not reconciled
      with: { metadata: { annotations: { rediscluster.opstreelabs.in/skip-reconcile: "true" } } }
      says: paused
    - why: a follower is down
      with: { status: { readyFollowerReplicas: 2 } }
      says: readyFollowerReplicas is 2
  alsoHealthy:
    - why: it has no followers
      with: { spec: { redisFollower: { replicas: 0 } }, status: { readyFollowerReplicas: null } }

- healthy:
    apiVersion: redis.redis.opstreelabs.in/v1beta2
    kind: RedisReplication
    spec: { clusterSize: 3 }
    status: { masterNode: shop-0 }
