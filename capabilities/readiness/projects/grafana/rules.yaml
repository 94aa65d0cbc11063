project: Grafana operator
rules:
  - kinds: Grafana.grafana.integreatly.org
    evidence:
      level: controller
      repository: grafana/grafana-operator
      path: controllers/grafana_controller.go
      commit: "60d3ebd2b21a7736970cac8964aa71f7a4ac2ecc"
    checks:
      - when: { has: status.stageStatus, in: [failed, in progress] }
        then:
          - named: noLastMessage
      - field: status.stage
        in: complete
      - field: status.stageStatus
        in: success
      - isIfPresent: GrafanaReady
    waives:
      versions: spec.version gets a default even where an image overrides it.

  - kinds: "*.grafana.integreatly.org"
    evidence:
      level: controller
      repository: grafana/grafana-operator
      path: controllers/controller_shared.go
      commit: "60d3ebd2b21a7736970cac8964aa71f7a4ac2ecc"
    checks:
      - isNot: [InvalidSpec, NoMatchingInstance, NoMatchingFolder, NotificationPolicyLoopDetected]
      - fieldNot: status.NoMatchingInstances
        in: true
      - when: { named: onlyHash }
        then:
          - named: noLastMessage
        else:
          - named: synchronized
    waives:
      generation: Early releases of version 5 record no generation.

  # It is applied as a part of the policy that selects it.
  - kinds: GrafanaNotificationPolicyRoute.grafana.integreatly.org
    evidence:
      level: controller
      repository: grafana/grafana-operator
      path: controllers/notificationpolicy_controller.go
      commit: "60d3ebd2b21a7736970cac8964aa71f7a4ac2ecc"
    checks:
      - isNot: [InvalidSpec, NoMatchingInstance, NoMatchingFolder, NotificationPolicyLoopDetected]
    waives:
      status: It has one only if it is invalid.
      generation: Without a status, nothing shows an edit.

  # In version 4, "reconciling" is the phase of a healthy object.
  - kinds: Grafana,GrafanaDataSource.integreatly.org
    evidence:
      level: docs
      repository: grafana/grafana-operator
      path: api/integreatly/v1alpha1
    checks:
      - field: status.phase
        in: reconciling
      - field: status.message
        in: success
    waives:
      generation: Its controller records no generation.

  - kinds: GrafanaDashboard,GrafanaFolder,GrafanaNotificationChannel.integreatly.org
    evidence:
      level: docs
      repository: grafana/grafana-operator
      path: config/crd/bases
    checks:
      - fieldNot: status.error
    waives:
      status: Version 4 writes none for a healthy object.
      generation: Its controller records no generation.

  - kinds: "*.monitoring.grafana.com"
    evidence:
      level: docs
      repository: grafana/agent
      path: operations/agent-static-operator/crds
    checks: []
