# It runs pods, but has no status. Forks of the operator add a state.
project: Spotahome Redis Operator
rules:
  - kinds: RedisFailover.databases.spotahome.com
    evidence:
      level: controller
      repository: spotahome/redis-operator
      path: operator/redisfailover/handler.go
      commit: "632aa3da88"
    checks:
      - fieldIfSet: status.state
        in: Healthy
    waives:
      status: Only forks of the operator write one.
      generation: Its status records no generation.
