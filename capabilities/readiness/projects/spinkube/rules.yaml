project: SpinKube
rules:
  # The conditions are copies of the Deployment's.
  - kinds: SpinApp.core.spinkube.dev
    evidence:
      level: docs
      repository: spinkube/spin-operator
      path: internal/controller/spinapp_controller.go
    checks:
      - is: Available
      - isIfPresent: Progressing
      - heldBy: Progressing
        reasons: [NewReplicaSetCreated, FoundNewReplicaSet, ReplicaSetUpdated]
      - when: { has: spec.enableAutoscaling, in: true }
        else:
          - when: { has: spec.replicas }
            then:
              - counts: status.readyReplicas
                wanted: spec.replicas

  - kinds: SpinAppExecutor.core.spinkube.dev
    evidence:
      level: docs
      repository: spinkube/spin-operator
      path: api/v1alpha1/spinappexecutor_types.go
    checks: []

  - kinds: SpinApp.core.spinoperator.dev
    evidence:
      level: docs
      repository: spinkube/spin-operator
      path: internal/controller/spinapp_controller.go
    checks:
      - is: Available
      - isIfPresent: Progressing
      - heldBy: Progressing
        reasons: [NewReplicaSetCreated, FoundNewReplicaSet, ReplicaSetUpdated]
      - when: { has: spec.enableAutoscaling, in: true }
        else:
          - when: { has: spec.replicas }
            then:
              - counts: status.readyReplicas
                wanted: spec.replicas

  - kinds: SpinAppExecutor.core.spinoperator.dev
    evidence:
      level: docs
      repository: spinkube/spin-operator
      path: api/v1alpha1/spinappexecutor_types.go
    checks: []
