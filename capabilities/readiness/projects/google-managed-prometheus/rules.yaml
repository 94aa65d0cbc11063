project: Google Managed Prometheus
rules:
  - kinds: PodMonitoring,ClusterPodMonitoring,ClusterNodeMonitoring,Rules,ClusterRules,GlobalRules.monitoring.googleapis.com
    evidence:
      level: docs
      repository: GoogleCloudPlatform/prometheus-engine
      path: pkg/operator/apis/monitoring/v1/monitoring_types.go
    checks:
      - is: ConfigurationCreateSuccess

  - kinds: OperatorConfig.monitoring.googleapis.com
    evidence:
      level: docs
      repository: GoogleCloudPlatform/prometheus-engine
      path: pkg/operator/apis/monitoring/v1/operator_types.go
    checks: []
