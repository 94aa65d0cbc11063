project: Kubeflow Spark Operator
rules:
  # An attempt that will be retried ends in PENDING_RERUN, not in FAILED.
  - kinds: SparkApplication.sparkoperator.k8s.io
    evidence:
      level: docs
      repository: kubeflow/spark-operator
      path: api/v1beta2/sparkapplication_types.go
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

  - kinds: ScheduledSparkApplication.sparkoperator.k8s.io
    evidence:
      level: docs
      repository: kubeflow/spark-operator
      path: api/v1beta2/scheduledsparkapplication_types.go
    checks:
      - field: status.scheduleState
        in: Scheduled

  - kinds: SparkConnect.sparkoperator.k8s.io
    evidence:
      level: docs
      repository: kubeflow/spark-operator
      path: api/v1alpha1
    checks:
      - field: status.state
        in: Ready
