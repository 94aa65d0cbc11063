project: Apache Spark Operator
rules:
  - kinds: SparkApplication.spark.apache.org
    evidence:
      level: controller
      repository: apache/spark-kubernetes-operator
      path: spark-operator-api/src/main/java/org/apache/spark/k8s/operator/status/ApplicationStatus.java
      commit: "d5acafd24a0c"
    checks:
      - when: { has: spec.applicationTolerations.restartConfig.restartPolicy, in: Always }
        then:
          - field: status.currentState.currentStateSummary
            in: RunningHealthy
        else:
          - when:
              {
                has: status.currentState.currentStateSummary,
                in: [ResourceReleased, TerminatedWithoutReleaseResources],
              }
            then:
              - named: endedWell
            else:
              - field: status.currentState.currentStateSummary
                in: Succeeded
    waives:
      generation: Its status records no generation.

  # RunningHealthy is written once its workloads are applied, and says nothing of their Pods.
  - kinds: SparkCluster.spark.apache.org
    evidence:
      level: controller
      repository: apache/spark-kubernetes-operator
      path: spark-operator/src/main/java/org/apache/spark/k8s/operator/reconciler/reconcilesteps/ClusterInitStep.java
      commit: "d5acafd24a0c"
    checks:
      - field: status.currentState.currentStateSummary
        in: RunningHealthy
    waives:
      generation: Its status records no generation.
