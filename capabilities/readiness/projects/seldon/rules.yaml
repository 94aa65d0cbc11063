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
    waives:
      generation: Its status records no generation.

  - kinds: "*.mlops.seldon.io"
    evidence:
      level: docs
      repository: SeldonIO/seldon-core
      path: operator/apis/mlops/v1alpha1/seldonruntime_types.go
    checks:
      - is: Ready
    waives:
      generation: Its status records no generation.

  - kinds: SeldonConfig,ServerConfig.mlops.seldon.io
    evidence:
      level: docs
      repository: SeldonIO/seldon-core
      path: operator/apis/mlops/v1alpha1/seldonruntime_types.go
    checks: []
