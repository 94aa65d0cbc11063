project: SpinKube
rules:
  # The conditions are copies of the Deployment's.
  - kinds: SpinApp.core.spinkube.dev
    evidence:
      level: controller
      repository: spinkube/spin-operator
      path: internal/controller/spinapp_controller.go
      commit: "90d14cc7b112"
    checks:
      - is: Available
      - isIfPresent: Progressing
        reasons: NewReplicaSetAvailable
      - when: { has: spec.enableAutoscaling, in: true }
        else:
          - when: { has: spec.replicas }
            then:
              - counts: status.readyReplicas
                wanted: spec.replicas
    waives:
      generation: Its status records no generation.

  - kinds: SpinAppExecutor.core.spinkube.dev
    evidence:
      level: controller
      repository: spinkube/spin-operator
      path: internal/controller/spinappexecutor_controller.go
      commit: "90d14cc7b112"
    checks: []

  - kinds: SpinApp.core.spinoperator.dev
    evidence:
      level: controller
      repository: spinkube/spin-operator
      path: internal/controller/spinapp_controller.go
      commit: "90d14cc7b112"
    checks:
      - is: Available
      - isIfPresent: Progressing
        reasons: NewReplicaSetAvailable
      - when: { has: spec.enableAutoscaling, in: true }
        else:
          - when: { has: spec.replicas }
            then:
              - counts: status.readyReplicas
                wanted: spec.replicas
    waives:
      generation: Its status records no generation.

  - kinds: SpinAppExecutor.core.spinoperator.dev
    evidence:
      level: controller
      repository: spinkube/spin-operator
      path: internal/controller/spinappexecutor_controller.go
      commit: "90d14cc7b112"
    checks: []
