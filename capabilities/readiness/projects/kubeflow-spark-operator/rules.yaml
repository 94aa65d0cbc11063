project: Kubeflow Spark Operator
rules:
  # An attempt that will be retried ends in PENDING_RERUN, not in FAILED.
  - kinds: SparkApplication.sparkoperator.k8s.io
    evidence:
      level: controller
      repository: kubeflow/spark-operator
      path: internal/controller/sparkapplication/controller.go
      commit: "38082f3318e9"
    checks:
      - when: { has: spec.restartPolicy.type, in: Always }
        else:
          - failsAt: status.applicationState.state
            in: FAILED
      - when: { named: streams }
        then:
          - field: status.applicationState.state
            in: RUNNING
          - named: executorRuns
        else:
          - field: status.applicationState.state
            in: COMPLETED
    waives:
      generation: Its status records no generation.

  - kinds: ScheduledSparkApplication.sparkoperator.k8s.io
    evidence:
      level: controller
      repository: kubeflow/spark-operator
      path: internal/controller/scheduledsparkapplication/controller.go
      commit: "38082f3318e9"
    checks:
      - field: status.scheduleState
        in: Scheduled
    waives:
      generation: Its status records no generation.

  - kinds: SparkConnect.sparkoperator.k8s.io
    evidence:
      level: controller
      repository: kubeflow/spark-operator
      path: internal/controller/sparkconnect/reconciler.go
      commit: "38082f3318e9"
    checks:
      - field: status.state
        in: Ready
    waives:
      generation: Its status records no generation.
