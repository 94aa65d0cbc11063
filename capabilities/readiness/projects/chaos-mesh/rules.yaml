project: Chaos Mesh
rules:
  - kinds: "*.chaos-mesh.org"
    evidence:
      level: controller
      repository: chaos-mesh/chaos-mesh
      path: controllers/common/condition/controller.go
      commit: "608b61e7c1b1"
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
    waives:
      generation: Its status records no generation.

  - kinds: Schedule.chaos-mesh.org
    evidence:
      level: controller
      repository: chaos-mesh/chaos-mesh
      path: controllers/schedule
      commit: "608b61e7c1b1"
    checks:
      - pausedByAnnotation: experiment.chaos-mesh.org/pause
        value: "true"
    waives:
      status: Its status only lists runs, so it is empty until the first.
      generation: Its status records no generation.

  - kinds: Workflow.chaos-mesh.org
    evidence:
      level: controller
      repository: chaos-mesh/chaos-mesh
      path: pkg/workflow/controllers/workflow_entry_reconciler.go
      commit: "608b61e7c1b1"
    checks:
      # An aborted workflow becomes Accomplished too.
      - when: { annotated: workflow.chaos-mesh.org/abort, value: "true" }
        then:
          - failsOn: Accomplished
      - is: Accomplished
    waives:
      generation: Its status records no generation.

  # A node that injects a fault or pauses is never Accomplished: it ends at its deadline.
  - kinds: WorkflowNode.chaos-mesh.org
    evidence:
      level: controller
      repository: chaos-mesh/chaos-mesh
      path: pkg/workflow/controllers
      commit: "608b61e7c1b1"
    checks:
      - failsOn: Aborted
      - when:
          {
            anyOf: [{ shows: Accomplished=True }, { has: spec.type, in: [Serial, Parallel, Task] }],
          }
        then:
          - is: Accomplished
        else:
          - is: DeadlineExceed
    waives:
      generation: Its status records no generation.

  - kinds: StatusCheck.chaos-mesh.org
    evidence:
      level: controller
      repository: chaos-mesh/chaos-mesh
      path: controllers/statuscheck/conditions.go
      commit: "608b61e7c1b1"
    checks:
      - failsOn: FailureThresholdExceed
      # A continuous check with no duration completes only by failing.
      - when: { allOf: [{ has: spec.mode, in: Continuous }, { not: { has: spec.duration } }] }
        then:
          - cel: size(status.records) > 0 && status.records[size(status.records) - 1].outcome == "Success"
            message: its last probe did not succeed
        else:
          - is: Completed
    waives:
      generation: Its status records no generation.

  - kinds: RemoteCluster.chaos-mesh.org
    evidence:
      level: controller
      repository: chaos-mesh/chaos-mesh
      path: controllers/multicluster
      commit: "608b61e7c1b1"
    checks:
      - is: Installed
    waives:
      generation: Its status records no generation.

  - kinds: PodNetworkChaos,PodIOChaos,PodHttpChaos.chaos-mesh.org
    evidence:
      level: controller
      repository: chaos-mesh/chaos-mesh
      path: controllers/podnetworkchaos
      commit: "608b61e7c1b1"
    checks:
      - named: reported
      - fieldNot: status.failedMessage

  - kinds: PhysicalMachine.chaos-mesh.org
    evidence:
      level: controller
      repository: chaos-mesh/chaos-mesh
      path: api/v1alpha1/physical_machine_types.go
      commit: "608b61e7c1b1"
    checks: []
