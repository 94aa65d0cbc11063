project: Logging operator
rules:
  - kinds: Logging.logging.banzaicloud.io
    evidence:
      level: controller
      repository: kube-logging/logging-operator
      path: pkg/resources/model/reconciler.go
      commit: "51679aa50c20"
    checks:
      - named: noProblems
      - when: { named: getsChecked }
        then:
          - named: checkPassed
    waives:
      status: It has none if its configuration is not checked.
      generation: Its status records no generation.

  - kinds: Flow,ClusterFlow,SyslogNGFlow,SyslogNGClusterFlow,FluentdConfig,SyslogNGConfig.logging.banzaicloud.io
    evidence:
      level: controller
      repository: kube-logging/logging-operator
      path: pkg/resources/model/reconciler.go
      commit: "51679aa50c20"
    checks:
      - named: noProblems
      - field: status.active
        in: true
    waives:
      generation: Its status records no generation.

  # A sound output is inactive until a flow refers to it.
  - kinds: Output,ClusterOutput,SyslogNGOutput,SyslogNGClusterOutput.logging.banzaicloud.io
    evidence:
      level: controller
      repository: kube-logging/logging-operator
      path: pkg/resources/model/reconciler.go
      commit: "51679aa50c20"
    checks:
      - named: noProblems
      - field: status.active
    waives:
      generation: Its status records no generation.

  - kinds: LoggingRoute.logging.banzaicloud.io
    evidence:
      level: controller
      repository: kube-logging/logging-operator
      path: controllers/logging/loggingroute_controller.go
      commit: "51679aa50c20"
    checks:
      - named: noProblems
    waives:
      generation: Its status records no generation.

  - kinds: FluentbitAgent,NodeAgent,AxoSyslog.logging.banzaicloud.io
    evidence:
      level: controller
      repository: kube-logging/logging-operator
      path: pkg/resources/model/reconciler.go
      commit: "51679aa50c20"
    checks: []

  - kinds: EventTailer,HostTailer.logging-extensions.banzaicloud.io
    evidence:
      level: controller
      repository: kube-logging/logging-operator
      path: controllers
      commit: "51679aa50c20"
    checks: []
