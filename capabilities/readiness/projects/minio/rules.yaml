project: MinIO Operator
rules:
  - kinds: Tenant.minio.min.io
    evidence:
      level: controller
      repository: minio/operator
      path: pkg/controller/monitoring.go
      commit: "0ee2c25467"
    checks:
      - field: status.currentState
        in: Initialized
      # Initialized does not wait for the servers to answer.
      - field: status.healthStatus
        in: green
      - when: { has: spec.pools }
        then:
          - when: { has: status.availableReplicas }
            then:
              - totals: status.availableReplicas
                of: spec.pools
                key: servers
    waives:
      generation: Its status records no generation.

  - kinds: MinIOJob.job.min.io
    evidence:
      level: controller
      repository: minio/operator
      path: pkg/utils/miniojob/types.go
      commit: "0023f6a22c"
    checks:
      # Error, unlike Failed, is tried again.
      - ends: status.phase
        in: Success
        fails: Failed
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: PolicyBinding.sts.min.io
    evidence:
      level: controller
      repository: minio/operator
      path: pkg/controller
      commit: "0ee2c25467"
    checks: []
