project: Redis Enterprise
rules:
  - kinds: RedisEnterpriseCluster.app.redislabs.com
    evidence:
      level: docs
      repository: RedisLabs/redis-enterprise-k8s-docs
      path: redis_enterprise_cluster_api.md
    checks:
      - fieldIfSet: status.specStatus
        in: Valid
      - field: status.state
        in: Running
    waives:
      generation: Its status does not record the generation.

  - kinds: RedisEnterpriseDatabase,RedisEnterpriseActiveActiveDatabase.app.redislabs.com
    evidence:
      level: docs
      repository: RedisLabs/redis-enterprise-k8s-docs
      path: redis_enterprise_database_api.md
    checks:
      - fieldIfSet: status.specStatus
        in: Valid
      - field: status.status
        in: active
      - fieldNot: status.lastActionStatus
        in: [queued, starting, running, failed]

  - kinds: RedisEnterpriseRemoteCluster.app.redislabs.com
    evidence:
      level: docs
      repository: RedisLabs/redis-enterprise-k8s-docs
      path: crds/rerc_crd.yaml
    checks:
      - fieldIfSet: status.specStatus
        in: Valid
      - field: status.status
        in: Active
