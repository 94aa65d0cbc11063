project: Humio
rules:
  # A pass that stops early keeps the state and leaves a message, which a complete pass clears.
  - kinds: HumioCluster.core.humio.com
    evidence:
      level: controller
      repository: humio/humio-operator
      path: internal/controller/humiocluster_controller.go
      commit: "8e81f0e1b0386780f81d5a8460f7631eaa4d4f69"
    checks:
      - field: status.state
        in: Running
      - eachIfAny: status.nodePoolStatus
        checks:
          - field: status.state
            in: Running
      - fieldNot: status.message

  - kinds: HumioExternalCluster,HumioBootstrapToken.core.humio.com
    evidence:
      level: controller
      repository: humio/humio-operator
      path: internal/controller/humioexternalcluster_controller.go
      commit: "8e81f0e1b0386780f81d5a8460f7631eaa4d4f69"
    checks:
      - field: status.state
        in: Ready
    waives:
      generation: Its controller records no generation.

  - kinds: "*.core.humio.com"
    evidence:
      level: controller
      repository: humio/humio-operator
      path: internal/controller/humioparser_controller.go
      commit: "8e81f0e1b0386780f81d5a8460f7631eaa4d4f69"
    checks:
      - field: status.state
        in: Exists
    waives:
      generation: Its controller records no generation.

  - kinds: HumioPdfRenderService.core.humio.com
    evidence:
      level: controller
      repository: humio/humio-operator
      path: internal/controller/humiopdfrenderservice_controller.go
      commit: "8e81f0e1b0386780f81d5a8460f7631eaa4d4f69"
    checks:
      - field: status.state
        in: [Running, ScaledDown]
      - when: { has: status.state, in: Running }
        then:
          - isIfPresent: Available
    waives:
      condition=Available: It is False while the service is scaled down.

  - kinds: HumioPackage.core.humio.com
    evidence:
      level: controller
      repository: humio/humio-operator
      path: internal/controller/humiopackage_controller.go
      commit: "8e81f0e1b0386780f81d5a8460f7631eaa4d4f69"
    checks:
      - field: status.state
        in: Installed
    waives:
      generation: Its controller records no generation.

  - kinds: HumioPackageRegistry.core.humio.com
    evidence:
      level: controller
      repository: humio/humio-operator
      path: internal/controller/humiopackageregistry_controller.go
      commit: "8e81f0e1b0386780f81d5a8460f7631eaa4d4f69"
    checks:
      - field: status.state
        in: Active
    waives:
      generation: Its controller records no generation.

  - kinds: HumioTelemetry.core.humio.com
    evidence:
      level: controller
      repository: humio/humio-operator
      path: internal/controller/humiotelemetry_controller.go
      commit: "8e81f0e1b0386780f81d5a8460f7631eaa4d4f69"
    checks:
      - field: status.state
        in: Enabled
    waives:
      generation: Its state is not tied to a generation.
