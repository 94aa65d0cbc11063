project: OT-Container-Kit Redis Operator
rules:
  - kinds: RedisCluster.redis.redis.opstreelabs.in
    evidence:
      level: docs
      repository: OT-CONTAINER-KIT/redis-operator
      path: api/rediscluster/v1beta2/rediscluster_types.go
    checks:
      - field: status.state
        in: Ready
      # The cluster's size applies to leaders and to followers, unless they have their own.
      - when: { has: spec.redisLeader.replicas }
        then:
          - counts: status.readyLeaderReplicas
            wanted: spec.redisLeader.replicas
        else:
          - counts: status.readyLeaderReplicas
            wanted: spec.clusterSize
      - when: { has: spec.redisFollower.replicas }
        then:
          - counts: status.readyFollowerReplicas
            wanted: spec.redisFollower.replicas
        else:
          - counts: status.readyFollowerReplicas
            wanted: spec.clusterSize

  - kinds: RedisReplication.redis.redis.opstreelabs.in
    evidence:
      level: docs
      repository: OT-CONTAINER-KIT/redis-operator
      path: api/redisreplication/v1beta2/redisreplication_types.go
    checks:
      - field: status.masterNode

  # They run pods, but have no status: only their StatefulSets show whether they work.
  - kinds: Redis,RedisSentinel.redis.redis.opstreelabs.in
    evidence:
      level: docs
      repository: OT-CONTAINER-KIT/redis-operator
      path: api
    checks: []
