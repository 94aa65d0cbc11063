project: Apache Spark Operator
rules:
  - kinds: SparkApplication.spark.apache.org
    evidence:
      level: docs
      repository: apache/spark-kubernetes-operator
      path: spark-operator-api/src/main/java/org/apache/spark/k8s/operator/status/ApplicationStateSummary.java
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

  - kinds: SparkCluster.spark.apache.org
    evidence:
      level: docs
      repository: apache/spark-kubernetes-operator
      path: spark-operator-api/src/main/java/org/apache/spark/k8s/operator/status/ClusterStateSummary.java
    checks:
      - field: status.currentState.currentStateSummary
        in: RunningHealthy
    waives:
      generation: Its status records no generation.
