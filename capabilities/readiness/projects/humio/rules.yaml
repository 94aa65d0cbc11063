project: Humio
rules:
  - kinds: HumioCluster,HumioPdfRenderService.core.humio.com
    evidence:
      level: docs
      repository: humio/humio-operator
      path: api/v1alpha1
    checks:
      - field: status.state
        in: Running
      - eachIfAny: status.nodePoolStatus
        checks:
          - field: status.state
            in: Running

  - kinds: HumioExternalCluster,HumioBootstrapToken.core.humio.com
    evidence:
      level: docs
      repository: humio/humio-operator
      path: api/v1alpha1
    checks:
      - field: status.state
        in: Ready

  - kinds: "*.core.humio.com"
    evidence:
      level: docs
      repository: humio/humio-operator
      path: api/v1alpha1
    checks:
      - field: status.state
        in: Exists
