project: MinIO Operator
rules:
  - kinds: Tenant.minio.min.io
    evidence:
      level: docs
      repository: minio/operator
      path: pkg/controller/status.go
    checks:
      - field: status.currentState
        in: Initialized
      - fieldNot: status.healthStatus
        in: [red, yellow]
      - when: { has: spec.pools }
        then:
          - when: { has: status.availableReplicas }
            then:
              - totals: status.availableReplicas
                of: spec.pools
                key: servers

  - kinds: MinIOJob.job.min.io
    evidence:
      level: docs
      repository: minio/operator
      path: pkg/apis/job.min.io
    checks:
      - field: status.phase
        in: Success

  - kinds: PolicyBinding.sts.min.io
    evidence:
      level: docs
      repository: minio/operator
      path: pkg/apis/sts.min.io
    checks: []
