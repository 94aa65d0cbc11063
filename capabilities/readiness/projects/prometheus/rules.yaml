project: Prometheus operator
rules:
  - kinds: Prometheus,PrometheusAgent,Alertmanager,ThanosRuler.monitoring.coreos.com
    evidence:
      level: controller
      repository: prometheus-operator/prometheus-operator
      path: pkg/operator/statefulset_reporter.go
      commit: "6adcebc5076c34f4f55f8f5f7b1e528929373ac7"
    checks:
      - isIfPresent: Reconciled
      - is: Available
      # Available counts ready pods of any revision.
      - when: { has: status.updatedReplicas }
        then:
          - counts: status.updatedReplicas
            wanted: status.replicas
      # It is also True with no pods, while a StatefulSet is being replaced.
      - when: { has: status.availableReplicas }
        then:
          - cel: >-
              int(status.availableReplicas) >= (has(spec.replicas) ? int(spec.replicas) : 1) * (has(spec.shards) ? int(spec.shards) : 1)
            message: fewer pods are available than its replicas and shards ask for

  # These have a status only behind the StatusForConfigurationResources feature gate.
  - kinds: ServiceMonitor,PodMonitor,Probe,PrometheusRule,ScrapeConfig,AlertmanagerConfig.monitoring.coreos.com
    evidence:
      level: controller
      repository: prometheus-operator/prometheus-operator
      path: pkg/operator/config_resource.go
      commit: "6adcebc5076c34f4f55f8f5f7b1e528929373ac7"
    checks:
      - eachIfAny: status.bindings
        checks:
          - is: Accepted
    waives:
      status: It has one only behind a feature gate, and only once a workload selects it.
      generation: Without a status, nothing shows an edit.

  # Red Hat and Azure ship the same operator under groups of their own.
  - kinds: Prometheus,PrometheusAgent,Alertmanager,ThanosRuler.monitoring.rhobs
    evidence:
      level: controller
      repository: prometheus-operator/prometheus-operator
      path: pkg/operator/statefulset_reporter.go
      commit: "6adcebc5076c34f4f55f8f5f7b1e528929373ac7"
    checks:
      - isIfPresent: Reconciled
      - is: Available
      - when: { has: status.updatedReplicas }
        then:
          - counts: status.updatedReplicas
            wanted: status.replicas
      # It is also True with no pods, while a StatefulSet is being replaced.
      - when: { has: status.availableReplicas }
        then:
          - cel: >-
              int(status.availableReplicas) >= (has(spec.replicas) ? int(spec.replicas) : 1) * (has(spec.shards) ? int(spec.shards) : 1)
            message: fewer pods are available than its replicas and shards ask for

  - kinds: ServiceMonitor,PodMonitor,Probe,PrometheusRule,ScrapeConfig,AlertmanagerConfig.monitoring.rhobs
    evidence:
      level: controller
      repository: prometheus-operator/prometheus-operator
      path: pkg/operator/config_resource.go
      commit: "6adcebc5076c34f4f55f8f5f7b1e528929373ac7"
    checks:
      - eachIfAny: status.bindings
        checks:
          - is: Accepted
    waives:
      status: It has one only behind a feature gate, and only once a workload selects it.
      generation: Without a status, nothing shows an edit.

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
      status: It has one only behind a feature gate, and only once a workload selects it.
      generation: Without a status, nothing shows an edit.

  - kinds: MonitoringStack.monitoring.rhobs
    evidence:
      level: controller
      repository: rhobs/observability-operator
      path: pkg/controllers/monitoring/monitoring-stack/conditions.go
      commit: "20ac77b8076347270097422a810ff5175bd16333"
    checks:
      - is: [Reconciled, Available]

  - kinds: ThanosQuerier.monitoring.rhobs
    evidence:
      level: controller
      repository: rhobs/observability-operator
      path: pkg/controllers/monitoring/thanos-querier
      commit: "20ac77b8076347270097422a810ff5175bd16333"
    checks: []
