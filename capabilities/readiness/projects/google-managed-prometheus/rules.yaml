project: Google Managed Prometheus
rules:
  - kinds: PodMonitoring,ClusterPodMonitoring,ClusterNodeMonitoring,Rules,ClusterRules,GlobalRules.monitoring.googleapis.com
    evidence:
      level: controller
      repository: GoogleCloudPlatform/prometheus-engine
      path: pkg/operator/collection.go
      commit: "2ffde4ec7b7e4ca1da4e32f36b692945b78a60e4"
    checks:
      - is: ConfigurationCreateSuccess

  - kinds: OperatorConfig.monitoring.googleapis.com
    evidence:
      level: controller
      repository: GoogleCloudPlatform/prometheus-engine
      path: pkg/operator/collection.go
      commit: "2ffde4ec7b7e4ca1da4e32f36b692945b78a60e4"
    checks: []
