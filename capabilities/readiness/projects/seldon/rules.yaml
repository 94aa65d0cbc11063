project: Seldon Core
rules:
  - kinds: SeldonDeployment.machinelearning.seldon.io
    evidence:
      level: docs
      repository: SeldonIO/seldon-core
      path: operator/apis/machinelearning.seldon.io/v1
    checks:
      - field: status.state
        in: Available
      - isIfPresent: Ready

  - kinds: "*.mlops.seldon.io"
    evidence:
      level: docs
      repository: SeldonIO/seldon-core
      path: operator/apis/mlops/v1alpha1/seldonruntime_types.go
    checks:
      - is: Ready

  - kinds: SeldonConfig,ServerConfig.mlops.seldon.io
    evidence:
      level: docs
      repository: SeldonIO/seldon-core
      path: operator/apis/mlops/v1alpha1/seldonruntime_types.go
    checks: []
