project: Keptn
rules:
  - kinds: KeptnAppVersion,KeptnWorkloadVersion,KeptnWorkloadInstance,KeptnTask.lifecycle.keptn.sh
    evidence:
      level: docs
      repository: keptn/lifecycle-toolkit
      path: lifecycle-operator/apis/lifecycle
    checks:
      - ends: status.status
        in: Succeeded
        fails: Failed

  - kinds: KeptnEvaluation.lifecycle.keptn.sh
    evidence:
      level: docs
      repository: keptn/lifecycle-toolkit
      path: lifecycle-operator/apis/lifecycle
    checks:
      - ends: status.overallStatus
        in: Succeeded
        fails: Failed

  # This says that the KeptnAppVersion or KeptnWorkloadVersion exists, which has the outcome.
  - kinds: KeptnApp,KeptnWorkload.lifecycle.keptn.sh
    evidence:
      level: docs
      repository: keptn/lifecycle-toolkit
      path: lifecycle-operator/apis/lifecycle
    checks:
      - field: status.currentVersion
      - same: [status.currentVersion, spec.version]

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

  - kinds: KeptnMetric.metrics.keptn.sh
    evidence:
      level: docs
      repository: keptn/lifecycle-toolkit
      path: metrics-operator/api
    checks:
      - fieldNot: status.errMsg
      - field: status.value

  - kinds: KeptnMetricsProvider,AnalysisDefinition,AnalysisValueTemplate.metrics.keptn.sh
    evidence:
      level: docs
      repository: keptn/lifecycle-toolkit
      path: metrics-operator/api
    checks: []
