project: Keptn
rules:
  - kinds: KeptnAppVersion,KeptnWorkloadVersion,KeptnWorkloadInstance,KeptnTask.lifecycle.keptn.sh
    evidence:
      level: controller
      repository: keptn/lifecycle-toolkit
      path: lifecycle-operator/controllers/lifecycle
      commit: "40e195d78dd1"
    checks:
      - ends: status.status
        in: Succeeded
        fails: Failed
    waives:
      generation: Its status records no generation.

  - kinds: KeptnEvaluation.lifecycle.keptn.sh
    evidence:
      level: controller
      repository: keptn/lifecycle-toolkit
      path: lifecycle-operator/controllers/lifecycle/keptnevaluation
      commit: "40e195d78dd1"
    checks:
      - ends: status.overallStatus
        in: Succeeded
        fails: Failed
    waives:
      generation: Its status records no generation.

  # This says that the KeptnAppVersion or KeptnWorkloadVersion exists, which has the outcome.
  - kinds: KeptnApp,KeptnWorkload.lifecycle.keptn.sh
    evidence:
      level: controller
      repository: keptn/lifecycle-toolkit
      path: lifecycle-operator/controllers/lifecycle
      commit: "40e195d78dd1"
    checks:
      - field: status.currentVersion
      - same: [status.currentVersion, spec.version]
    waives:
      generation: Its status records no generation.

  - kinds: KeptnAppContext,KeptnTaskDefinition,KeptnEvaluationDefinition,KeptnEvaluationProvider.lifecycle.keptn.sh
    evidence:
      level: docs
      repository: keptn/lifecycle-toolkit
      path: lifecycle-operator/config/crd/bases
    checks: []

  - kinds: KeptnConfig.options.keptn.sh
    evidence:
      level: controller
      repository: keptn/lifecycle-toolkit
      path: lifecycle-operator/controllers/options
      commit: "40e195d78d"
    checks: []

  - kinds: Analysis.metrics.keptn.sh
    evidence:
      level: controller
      repository: keptn/lifecycle-toolkit
      path: metrics-operator/controllers/analysis/controller.go
      commit: "40e195d78d"
    checks:
      - field: status.state
        in: Completed
      - when: { has: status.warning, in: true }
        else:
          - when: { has: status.pass, in: true }
            else:
              # A completed analysis is never run again, and a false pass is left out.
              - explained: [status.raw]
                checks:
                  - failsAt: status.state
                    in: Completed
    waives:
      generation: Its status records no generation.

  - kinds: KeptnMetric.metrics.keptn.sh
    evidence:
      level: controller
      repository: keptn/lifecycle-toolkit
      path: metrics-operator/controllers/metrics/controller.go
      commit: "40e195d78d"
    checks:
      # With storedResults, results and errors go only to a list, newest last.
      - when:
          {
            allOf:
              [
                { has: spec.range.storedResults },
                { not: { has: spec.range.storedResults, in: 0 } },
              ],
          }
        then:
          - hasEntries: status.intervalResults
          - cel: >-
              !has(status.intervalResults[size(status.intervalResults) - 1].errMsg) ||
              status.intervalResults[size(status.intervalResults) - 1].errMsg == ""
            message: its latest query failed; see status.intervalResults
        else:
          - fieldNot: status.errMsg
          - field: status.value
    waives:
      generation: Its status records no generation.

  - kinds: KeptnMetricsProvider,AnalysisDefinition,AnalysisValueTemplate.metrics.keptn.sh
    evidence:
      level: controller
      repository: keptn/lifecycle-toolkit
      path: metrics-operator/controllers
      commit: "40e195d78d"
    checks: []
