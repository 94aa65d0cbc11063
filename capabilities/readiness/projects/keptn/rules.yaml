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
      level: docs
      repository: keptn/lifecycle-toolkit
      path: lifecycle-operator/config/crd/bases
    checks: []

  - kinds: Analysis.metrics.keptn.sh
    evidence:
      level: docs
      repository: keptn/lifecycle-toolkit
      path: metrics-operator/api
    checks:
      - field: status.state
        in: Completed
      - when: { has: status.warning, in: true }
        else:
          - field: status.pass
            in: true
    waives:
      generation: Its status records no generation.

  - kinds: KeptnMetric.metrics.keptn.sh
    evidence:
      level: docs
      repository: keptn/lifecycle-toolkit
      path: metrics-operator/api
    checks:
      - fieldNot: status.errMsg
      - field: status.value
    waives:
      generation: Its status records no generation.

  - kinds: KeptnMetricsProvider,AnalysisDefinition,AnalysisValueTemplate.metrics.keptn.sh
    evidence:
      level: docs
      repository: keptn/lifecycle-toolkit
      path: metrics-operator/api
    checks: []
