project: OT-Container-Kit Redis Operator
rules:
  - kinds: RedisCluster.redis.redis.opstreelabs.in
    evidence:
      level: controller
      repository: OT-CONTAINER-KIT/redis-operator
      path: internal/controller/rediscluster/rediscluster_controller.go
      commit: "5dd04e1741"
    checks:
      - pausedByAnnotation: rediscluster.opstreelabs.in/skip-reconcile
        value: "true"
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
    waives:
      generation: Its status records no generation.

  - kinds: RedisReplication.redis.redis.opstreelabs.in
    evidence:
      level: controller
      repository: OT-CONTAINER-KIT/redis-operator
      path: internal/controller/redisreplication/redisreplication_controller.go
      commit: "5dd04e1741"
    checks:
      - pausedByAnnotation: redisreplication.opstreelabs.in/skip-reconcile
        value: "true"
      - field: status.masterNode
    waives:
      generation: Its status records no generation.

  # They run pods, but have no status: only their StatefulSets show whether they work.
  - kinds: Redis,RedisSentinel.redis.redis.opstreelabs.in
    evidence:
      level: controller
      repository: OT-CONTAINER-KIT/redis-operator
      path: api
      commit: "5dd04e1741"
    checks: []
