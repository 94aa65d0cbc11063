project: Datadog
rules:
  - kinds: DatadogAgent,DatadogAgentInternal.datadoghq.com
    evidence:
      level: docs
      repository: DataDog/datadog-operator
      path: pkg/condition/condition.go
    checks:
      - isNot: [DatadogAgentReconcileError, ReconcileError]
      - when: { has: spec.override.nodeAgent.disabled, in: true }
        then:
          - field: status.clusterAgent
        else:
          - field: status.agent
          # A component is Running as soon as one of its pods is ready.
          - fieldNot: status.agent.state
            in: [Failed, Updating, Progressing, Canary]
          - fieldNot: status.agent.desired
            in: 0
          - counts: [status.agent.ready, status.agent.upToDate]
            wanted: status.agent.desired
      - when: { has: status.clusterAgent }
        then:
          - fieldNot: status.clusterAgent.state
            in: [Failed, Updating, Progressing, Canary]
          - fieldNot: status.clusterAgent.replicas
            in: 0
          - counts: [status.clusterAgent.readyReplicas, status.clusterAgent.updatedReplicas]
            wanted: status.clusterAgent.replicas
      - when: { has: status.clusterChecksRunner }
        then:
          - fieldNot: status.clusterChecksRunner.state
            in: [Failed, Updating, Progressing, Canary]
          - fieldNot: status.clusterChecksRunner.replicas
            in: 0
          - counts:
              [status.clusterChecksRunner.readyReplicas, status.clusterChecksRunner.updatedReplicas]
            wanted: status.clusterChecksRunner.replicas

  # A monitor that alerts is a monitor that works.
  - kinds: DatadogMonitor.datadoghq.com
    evidence:
      level: docs
      repository: DataDog/datadog-operator
      path: api/datadoghq/v1alpha1/datadogmonitor_types.go
    checks:
      - isNot: Error
      - field: status.id
      - isIfPresent: Active
      - when: { has: status.monitorStateSyncStatus }
        then:
          - field: status.monitorStateSyncStatus
            in: OK

  # Error can outlive the failure, so it only explains a sync that is not OK.
  - kinds: DatadogSLO,DatadogDashboard,DatadogGenericResource.datadoghq.com
    evidence:
      level: docs
      repository: DataDog/datadog-operator
      path: api/datadoghq/v1alpha1/datadoggenericresource_types.go
    checks:
      - when: { has: status.syncStatus, in: OK }
        else:
          - isNot: Error
          - field: status.syncStatus
            in: OK
    waives:
      condition=Error: It outlives the error.

  - kinds: DatadogAgentProfile.datadoghq.com
    evidence:
      level: docs
      repository: DataDog/datadog-operator
      path: api/datadoghq/v1alpha1/datadogagentprofile_types.go
    checks:
      - isIfPresent: [Valid, Applied]
      - field: status.valid
        in: "True"
      - field: status.applied
        in: "True"

  - kinds: DatadogMetric.datadoghq.com
    evidence:
      level: docs
      repository: DataDog/datadog-operator
      path: api/datadoghq/v1alpha1/datadogmetric_types.go
    checks:
      - isNot: Error
      - is: Valid

  - kinds: DatadogPodAutoscaler.datadoghq.com
    evidence:
      level: docs
      repository: DataDog/datadog-operator
      path: api/datadoghq/v1alpha1/datadogpodautoscaler_types.go
    checks:
      - isNot: Error
      - is: Active
