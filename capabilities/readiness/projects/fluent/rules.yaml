project: Fluent operator
rules:
  - kinds: Fluentd.fluentd.fluent.io
    evidence:
      level: controller
      repository: fluent/fluent-operator
      path: controllers/fluentdconfig_controller.go
      commit: "00625bfdaf4e"
    checks:
      # It stays active while any one of its configurations is valid.
      - explained: status.messages
        checks:
          - cel: "!has(status.messages) || !status.messages.contains('Invalid cfgs')"
            message: a configuration is invalid
      - field: status.state
        in: active
    waives:
      generation: Its status records no generation.

  - kinds: FluentdConfig,ClusterFluentdConfig.fluentd.fluent.io
    evidence:
      level: controller
      repository: fluent/fluent-operator
      path: controllers/fluentdconfig_controller.go
      commit: "00625bfdaf4e"
    checks:
      - field: status.state
        in: valid
    waives:
      generation: Its status records no generation.

  - kinds: Input,Filter,Output,ClusterInput,ClusterFilter,ClusterOutput.fluentd.fluent.io
    evidence:
      level: controller
      repository: fluent/fluent-operator
      path: controllers
      commit: "00625bfdaf4e"
    checks: []

  - kinds: "*.fluentbit.fluent.io"
    evidence:
      level: controller
      repository: fluent/fluent-operator
      path: controllers
      commit: "00625bfdaf4e"
    checks: []

  - kinds: FluentBit,FluentBitConfig,Input,Filter,Output,Parser.logging.kubesphere.io
    evidence:
      level: docs
      repository: fluent/fluent-operator
      path: config/crd/bases
    checks: []
