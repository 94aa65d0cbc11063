project: Logging operator
rules:
  - kinds: Logging.logging.banzaicloud.io
    evidence:
      level: docs
      repository: kube-logging/logging-operator
      path: pkg/resources/model/reconciler.go
    checks:
      - named: noProblems
      - when: { named: getsChecked }
        then:
          - named: checkPassed
    waives:
      status: It has none if its configuration is not checked.

  - kinds: Flow,ClusterFlow,SyslogNGFlow,SyslogNGClusterFlow,FluentdConfig,SyslogNGConfig.logging.banzaicloud.io
    evidence:
      level: docs
      repository: kube-logging/logging-operator
      path: pkg/resources/model/reconciler.go
    checks:
      - named: noProblems
      - field: status.active
        in: true

  # A sound output is inactive until a flow refers to it.
  - kinds: Output,ClusterOutput,SyslogNGOutput,SyslogNGClusterOutput.logging.banzaicloud.io
    evidence:
      level: docs
      repository: kube-logging/logging-operator
      path: pkg/resources/model/reconciler.go
    checks:
      - named: noProblems
      - field: status.active

  - kinds: LoggingRoute,AxoSyslog.logging.banzaicloud.io
    evidence:
      level: docs
      repository: kube-logging/logging-operator
      path: config/crd/bases
    checks:
      - named: noProblems
    waives:
      status: Its status is optional.

  - kinds: FluentbitAgent,NodeAgent.logging.banzaicloud.io
    evidence:
      level: docs
      repository: kube-logging/logging-operator
      path: config/crd/bases
    checks: []

  - kinds: EventTailer,HostTailer.logging-extensions.banzaicloud.io
    evidence:
      level: docs
      repository: kube-logging/logging-operator
      path: config/crd/bases
    checks: []
