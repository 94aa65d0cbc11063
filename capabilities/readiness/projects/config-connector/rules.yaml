project: Google Config Connector
rules:
  - kinds: "**.cnrm.cloud.google.com"
    evidence:
      level: controller
      repository: GoogleCloudPlatform/k8s-config-connector
      path: pkg/controller/lifecyclehandler/handler.go
      commit: "06c53f5d3c00"
    checks:
      - is: Ready
        reasons: UpToDate
    waives:
      paused: spec.paused is a setting of the cloud resource, such as a scheduler job.

  - kinds: ConfigConnector,ConfigConnectorContext.core.cnrm.cloud.google.com
    evidence:
      level: controller
      repository: GoogleCloudPlatform/k8s-config-connector
      path: operator/pkg/controllers/configconnector/configconnector_controller.go
      commit: "022797a2f143"
    checks:
      - pausedBy: spec.actuationMode
        in: Paused
      - when: { has: status.observedGeneration, in: 0 }
        else:
          - observedAt: status.observedGeneration
      - explained: status.errors
        checks:
          - field: status.healthy
            in: true
    waives:
      observedGeneration: The operator's schema defaults it to 0, and not every controller advances it.

  - kinds: "*.customize.core.cnrm.cloud.google.com"
    evidence:
      level: docs
      repository: GoogleCloudPlatform/k8s-config-connector
      path: operator/pkg/apis/core/customize/v1beta1/controllerresource_types.go
    checks:
      - when: { has: status.observedGeneration, in: 0 }
        else:
          - observedAt: status.observedGeneration
      - explained: status.errors
        checks:
          - field: status.healthy
            in: true
    waives:
      observedGeneration: The operator's schema defaults it to 0, and not every controller advances it.
