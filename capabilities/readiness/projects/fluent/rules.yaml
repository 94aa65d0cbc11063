project: Fluent operator
rules:
  - kinds: Fluentd.fluentd.fluent.io
    evidence:
      level: docs
      repository: fluent/fluent-operator
      path: controllers/fluentdconfig_controller.go
    checks:
      - named: noneInvalid
      - field: status.state
        in: active

  - kinds: FluentdConfig,ClusterFluentdConfig.fluentd.fluent.io
    evidence:
      level: docs
      repository: fluent/fluent-operator
      path: controllers/fluentdconfig_controller.go
    checks:
      - field: status.state
        in: valid

  - kinds: Input,Filter,Output,ClusterInput,ClusterFilter,ClusterOutput.fluentd.fluent.io
    evidence:
      level: docs
      repository: fluent/fluent-operator
      path: config/crd/bases
    checks: []

  - kinds: "*.fluentbit.fluent.io"
    evidence:
      level: docs
      repository: fluent/fluent-operator
      path: config/crd/bases
    checks: []

  - kinds: FluentBit,FluentBitConfig,Input,Filter,Output,Parser.logging.kubesphere.io
    evidence:
      level: docs
      repository: fluent/fluent-operator
      path: config/crd/bases
    checks: []
