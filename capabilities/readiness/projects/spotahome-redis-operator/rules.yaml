# It runs pods, but has no status. Forks of the operator add a state.
project: Spotahome Redis Operator
rules:
  - kinds: RedisFailover.databases.spotahome.com
    evidence:
      level: docs
      repository: spotahome/redis-operator
      path: api/redisfailover/v1/types.go
    checks:
      - fieldIfSet: status.state
        in: Healthy
    waives:
      status: Its status is optional.
