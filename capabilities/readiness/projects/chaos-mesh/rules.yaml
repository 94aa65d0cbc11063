project: Chaos Mesh
rules:
  - kinds: "*.chaos-mesh.org"
    evidence:
      level: docs
      repository: chaos-mesh/chaos-mesh
      path: controllers/common/condition/controller.go
    checks:
      - pausedByAnnotation: experiment.chaos-mesh.org/pause
        value: "true"
      # Version 1 has a phase and no conditions.
      - when: { has: status.experiment.phase }
        then:
          - field: status.experiment.phase
            in: [Running, Waiting, Finished]
        else:
          # With no target selected, AllInjected and AllRecovered are both True.
          - is: Selected
          - when: { has: status.experiment.desiredPhase, in: Stop }
            then:
              - is: AllRecovered
              - eachIfAny: status.experiment.containerRecords
                checks:
                  - fieldNot: status.injectedCount
                    in: 0
            else:
              - is: AllInjected

  - kinds: Schedule.chaos-mesh.org
    evidence:
      level: docs
      repository: chaos-mesh/chaos-mesh
      path: api/v1alpha1
    checks:
      - pausedByAnnotation: experiment.chaos-mesh.org/pause
        value: "true"
    waives:
      status: Its status is optional.

  - kinds: Workflow,WorkflowNode.chaos-mesh.org
    evidence:
      level: docs
      repository: chaos-mesh/chaos-mesh
      path: api/v1alpha1
    checks:
      - is: Accomplished

  - kinds: StatusCheck.chaos-mesh.org
    evidence:
      level: docs
      repository: chaos-mesh/chaos-mesh
      path: api/v1alpha1
    checks:
      - isNot: FailureThresholdExceed
      - is: Completed

  - kinds: RemoteCluster.chaos-mesh.org
    evidence:
      level: docs
      repository: chaos-mesh/chaos-mesh
      path: api/v1alpha1
    checks:
      - is: Installed

  - kinds: PodNetworkChaos,PodIOChaos,PodHttpChaos.chaos-mesh.org
    evidence:
      level: docs
      repository: chaos-mesh/chaos-mesh
      path: api/v1alpha1
    checks:
      - named: reported
      - fieldNot: status.failedMessage

  - kinds: PhysicalMachine.chaos-mesh.org
    evidence:
      level: docs
      repository: chaos-mesh/chaos-mesh
      path: api/v1alpha1
    checks: []
