project: Flink Kubernetes Operator
rules:
  - kinds: FlinkDeployment.flink.apache.org
    evidence:
      level: controller
      repository: apache/flink-kubernetes-operator
      path: flink-kubernetes-operator-api/src/main/java/org/apache/flink/kubernetes/operator/api/status/CommonStatus.java
      commit: "6e9caeb48118"
    stamps:
      - named: specReconciled
    checks:
      # The operator can be set to restart a job that has FAILED, so no state is terminal.
      - pausedBy: spec.job.state
        in: suspended
      - fieldNot: status.error
      - fieldIfSet: status.reconciliationStatus.state
        in: DEPLOYED
      - fieldIfSet: status.lifecycleState
        in: STABLE
      # The JobManager of a finished job is shut down after a while.
      - when: { allOf: [{ has: spec.job }, { has: status.jobStatus.state, in: FINISHED }] }
        else:
          - field: status.jobManagerDeploymentStatus
            in: READY
      - when: { has: spec.job }
        then:
          - field: status.jobStatus.state
            in: [RUNNING, FINISHED]

  - kinds: FlinkSessionJob.flink.apache.org
    evidence:
      level: controller
      repository: apache/flink-kubernetes-operator
      path: flink-kubernetes-operator-api/src/main/java/org/apache/flink/kubernetes/operator/api/status/CommonStatus.java
      commit: "6e9caeb48118"
    stamps:
      - named: specReconciled
    checks:
      - pausedBy: spec.job.state
        in: suspended
      - fieldNot: status.error
      - fieldIfSet: status.reconciliationStatus.state
        in: DEPLOYED
      - fieldIfSet: status.lifecycleState
        in: STABLE
      - field: status.jobStatus.state
        in: [RUNNING, FINISHED]

  - kinds: FlinkBlueGreenDeployment.flink.apache.org
    evidence:
      level: controller
      repository: apache/flink-kubernetes-operator
      path: flink-kubernetes-operator/src/main/java/org/apache/flink/kubernetes/operator/controller/bluegreen/BlueGreenDeploymentService.java
      commit: "6e9caeb48118"
    checks:
      - field: status.blueGreenState
        in: [ACTIVE_BLUE, ACTIVE_GREEN]
      - field: status.jobStatus.state
        in: [RUNNING, FINISHED]
    waives:
      generation: Its status records no generation.

  - kinds: FlinkStateSnapshot.flink.apache.org
    evidence:
      level: controller
      repository: apache/flink-kubernetes-operator
      path: flink-kubernetes-operator/src/main/java/org/apache/flink/kubernetes/operator/utils/FlinkStateSnapshotUtils.java
      commit: "6e9caeb48118"
    checks:
      - ends: status.state
        in: COMPLETED
        fails: ABANDONED
    waives:
      generation: It runs once, and its status records no generation.
