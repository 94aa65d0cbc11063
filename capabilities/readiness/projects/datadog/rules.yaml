project: Datadog
rules:
  - kinds: DatadogAgent,DatadogAgentInternal.datadoghq.com
    evidence:
      level: controller
      repository: DataDog/datadog-operator
      path: pkg/condition/condition.go
      commit: "55db53165d17"
    checks:
      - isNot: [DatadogAgentReconcileError, ReconcileError]
      - when: { has: spec.override.nodeAgent.disabled, in: true }
        then:
          - field: status.clusterAgent
        else:
          - field: status.agent
          # A component is Running as soon as one of its pods is ready.
          - fieldIfSet: status.agent.state
            in: Running
          - fieldNot: status.agent.desired
            in: 0
          - counts: [status.agent.ready, status.agent.upToDate]
            wanted: status.agent.desired
      - when: { has: status.clusterAgent }
        then:
          - fieldIfSet: status.clusterAgent.state
            in: Running
          - fieldNot: status.clusterAgent.replicas
            in: 0
          - counts: [status.clusterAgent.readyReplicas, status.clusterAgent.updatedReplicas]
            wanted: status.clusterAgent.replicas
      - when: { has: status.clusterChecksRunner }
        then:
          - fieldIfSet: status.clusterChecksRunner.state
            in: Running
          - fieldNot: status.clusterChecksRunner.replicas
            in: 0
          - counts:
              [status.clusterChecksRunner.readyReplicas, status.clusterChecksRunner.updatedReplicas]
            wanted: status.clusterChecksRunner.replicas
      - when: { has: status.otelAgentGateway }
        then:
          - fieldIfSet: status.otelAgentGateway.state
            in: Running
          - counts: [status.otelAgentGateway.readyReplicas, status.otelAgentGateway.updatedReplicas]
            wanted: status.otelAgentGateway.replicas
    waives:
      generation: Its status records no generation.

  # A monitor that alerts is a monitor that works.
  - kinds: DatadogMonitor.datadoghq.com
    evidence:
      level: controller
      repository: DataDog/datadog-operator
      path: internal/controller/datadogmonitor/controller.go
      commit: "55db53165d17"
    checks:
      - isNot: Error
      - field: status.id
      - isIfPresent: Active
      - when: { has: status.monitorStateSyncStatus }
        then:
          - field: status.monitorStateSyncStatus
            in: OK
    waives:
      generation: Its status records a hash of the spec, not a generation.

  # Error can outlive the failure, so it only explains a sync that is not OK.
  - kinds: DatadogSLO,DatadogDashboard,DatadogGenericResource.datadoghq.com
    evidence:
      level: controller
      repository: DataDog/datadog-operator
      path: internal/controller/datadogslo/controller.go
      commit: "55db53165d17"
    checks:
      - when: { has: status.syncStatus, in: OK }
        else:
          - isNot: Error
          - field: status.syncStatus
            in: OK
    waives:
      condition=Error: It outlives the error.
      generation: Its status records a hash of the spec, not a generation.

  - kinds: DatadogAgentProfile.datadoghq.com
    evidence:
      level: controller
      repository: DataDog/datadog-operator
      path: pkg/agentprofile/status.go
      commit: "55db53165d17"
    checks:
      - isIfPresent: [Valid, Applied]
      - field: status.valid
        in: "True"
      - field: status.applied
        in: "True"
    waives:
      generation: Its status records a hash of the spec, not a generation.

  - kinds: DatadogMetric.datadoghq.com
    evidence:
      level: controller
      repository: DataDog/datadog-agent
      path: pkg/clusteragent/autoscaling/externalmetrics/model/datadogmetricinternal.go
      commit: "08f718777614"
    checks:
      - isNot: Error
      - is: Valid
    waives:
      generation: Its status records no generation.

  - kinds: DatadogPodAutoscaler.datadoghq.com
    evidence:
      level: docs
      repository: DataDog/datadog-operator
      path: api/datadoghq/v1alpha1/datadogpodautoscaler_types.go
    checks:
      - isNot: Error
      - is: Active
    waives:
      generation: Its status records no generation.
