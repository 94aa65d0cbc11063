project: Prometheus operator
rules:
  - kinds: Prometheus,PrometheusAgent,Alertmanager,ThanosRuler.monitoring.coreos.com
    evidence:
      level: docs
      repository: prometheus-operator/prometheus-operator
      path: pkg/operator/statefulset_reporter.go
    checks:
      - isIfPresent: Reconciled
      - is: Available
      # Available counts ready pods of any revision.
      - when: { has: status.updatedReplicas }
        then:
          - counts: status.updatedReplicas
            wanted: status.replicas

  # These have a status only behind the StatusForConfigurationResources feature gate.
  - kinds: ServiceMonitor,PodMonitor,Probe,PrometheusRule,ScrapeConfig,AlertmanagerConfig.monitoring.coreos.com
    evidence:
      level: docs
      repository: prometheus-operator/prometheus-operator
      path: pkg/operator/config_resource.go
    checks:
      - eachIfAny: status.bindings
        checks:
          - is: Accepted
    waives:
      status: Its status is optional.

  # Red Hat and Azure ship the same operator under groups of their own.
  - kinds: Prometheus,PrometheusAgent,Alertmanager,ThanosRuler.monitoring.rhobs
    evidence:
      level: docs
      repository: prometheus-operator/prometheus-operator
      path: pkg/operator/statefulset_reporter.go
    checks:
      - isIfPresent: Reconciled
      - is: Available
      - when: { has: status.updatedReplicas }
        then:
          - counts: status.updatedReplicas
            wanted: status.replicas

  - kinds: ServiceMonitor,PodMonitor,Probe,PrometheusRule,ScrapeConfig,AlertmanagerConfig.monitoring.rhobs
    evidence:
      level: docs
      repository: prometheus-operator/prometheus-operator
      path: pkg/operator/config_resource.go
    checks:
      - eachIfAny: status.bindings
        checks:
          - is: Accepted
    waives:
      status: Its status is optional.

  - kinds: ServiceMonitor,PodMonitor,Probe,PrometheusRule,ScrapeConfig,AlertmanagerConfig.azmonitoring.coreos.com
    evidence:
      level: docs
      repository: prometheus-operator/prometheus-operator
      path: pkg/operator/config_resource.go
    checks:
      - eachIfAny: status.bindings
        checks:
          - is: Accepted
    waives:
      status: Its status is optional.

  - kinds: MonitoringStack.monitoring.rhobs
    evidence:
      level: docs
      repository: rhobs/observability-operator
      path: pkg/controllers/monitoring/monitoring-stack/conditions.go
    checks:
      - is: [Reconciled, Available]

  - kinds: ThanosQuerier.monitoring.rhobs
    evidence:
      level: docs
      repository: rhobs/observability-operator
      path: pkg/apis/monitoring/v1alpha1/types.go
    checks: []
