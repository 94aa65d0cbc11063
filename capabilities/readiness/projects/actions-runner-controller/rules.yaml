project: Actions Runner Controller
rules:
  - kinds: AutoscalingRunnerSet.actions.github.com
    evidence:
      level: controller
      repository: actions/actions-runner-controller
      path: controllers/actions.github.com/autoscalingrunnerset_controller.go
      commit: "2ee6b3b8e8d2"
    checks:
      - when: { has: status.phase }
        then:
          - field: status.phase
            in: Running
        else:
          - named: registered
      - when: { has: status.failedEphemeralRunners }
        then:
          - field: status.failedEphemeralRunners
            in: 0
      # The status is patched, so a count that has always been 0 is absent.
      - when:
          anyOf: [{ has: status.runningEphemeralRunners }, { has: status.pendingEphemeralRunners }]
        then:
          - atLeast: status.runningEphemeralRunners
            wanted: spec.minRunners
        else:
          - when: { has: status.phase }
            else:
              - atLeast: status.currentRunners
                wanted: spec.minRunners
    waives:
      status: Releases without a phase may write none while there are no runners.
      generation: Its status records no generation.

  - kinds: AutoscalingListener.actions.github.com
    evidence:
      level: docs
      repository: actions/actions-runner-controller
      path: config/crd/bases
    checks: []

  - kinds: RunnerDeployment,RunnerSet.actions.summerwind.dev
    evidence:
      level: controller
      repository: actions/actions-runner-controller
      path: controllers/actions.summerwind.net/runnerdeployment_controller.go
      commit: "2ee6b3b8e8d2"
    checks:
      - field: status.desiredReplicas
      - when: { has: spec.replicas }
        then:
          - same: [status.desiredReplicas, spec.replicas]
      - atLeast: status.readyReplicas
        wanted: status.desiredReplicas
      - atLeast: status.updatedReplicas
        wanted: status.desiredReplicas
      # readyReplicas also counts the runners of the old template.
      - when: { has: kind, in: RunnerDeployment }
        then:
          - sameIfSet: [status.replicas, status.updatedReplicas]
    waives:
      generation: Its status records no generation.

  - kinds: Runner.actions.summerwind.dev
    evidence:
      level: controller
      repository: actions/actions-runner-controller
      path: controllers/actions.summerwind.net/runner_controller.go
      commit: "2ee6b3b8e8d2"
    checks:
      - field: status.phase
        in: Running
      - fieldNot: status.ready
        in: false
    waives:
      generation: Its status records no generation.

  - kinds: HorizontalRunnerAutoscaler.actions.summerwind.dev
    evidence:
      level: controller
      repository: actions/actions-runner-controller
      path: controllers/actions.summerwind.net/horizontalrunnerautoscaler_controller.go
      commit: "2ee6b3b8e8d2"
    checks:
      - field: status.desiredReplicas
    waives:
      generation: Its status records no generation.
