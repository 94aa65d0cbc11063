project: Actions Runner Controller
rules:
  - kinds: AutoscalingRunnerSet.actions.github.com
    evidence:
      level: docs
      repository: actions/actions-runner-controller
      path: apis/actions.github.com/v1alpha1/autoscalingrunnerset_types.go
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
      - when: { has: status.runningEphemeralRunners }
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

  - kinds: AutoscalingListener.actions.github.com
    evidence:
      level: docs
      repository: actions/actions-runner-controller
      path: config/crd/bases
    checks: []

  - kinds: RunnerDeployment,RunnerSet.actions.summerwind.dev
    evidence:
      level: docs
      repository: actions/actions-runner-controller
      path: apis/actions.summerwind.net/v1alpha1
    checks:
      - field: status.desiredReplicas
      - when: { has: spec.replicas }
        then:
          - same: [status.desiredReplicas, spec.replicas]
      - atLeast: status.readyReplicas
        wanted: status.desiredReplicas
      - atLeast: status.updatedReplicas
        wanted: status.desiredReplicas

  - kinds: Runner.actions.summerwind.dev
    evidence:
      level: docs
      repository: actions/actions-runner-controller
      path: apis/actions.summerwind.net/v1alpha1
    checks:
      - field: status.phase
        in: Running
      - fieldNot: status.ready
        in: false

  - kinds: HorizontalRunnerAutoscaler.actions.summerwind.dev
    evidence:
      level: docs
      repository: actions/actions-runner-controller
      path: apis/actions.summerwind.net/v1alpha1
    checks:
      - field: status.desiredReplicas
