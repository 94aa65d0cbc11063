project: Argo Rollouts
rules:
  # An aborted rollout can be retried, and one past its deadline can still finish.
  - kinds: Rollout.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-rollouts
      path: utils/rollout/rolloututil.go
      commit: "9f8d111d8f8e3e88b6d7f8bbdf62fd3cd863ef9d"
    stamps:
      - named: workloadObserved
    checks:
      - isNot: InvalidSpec
      - fieldNot: status.abort
        in: true
      - pausedBy: status.controllerPause
        in: true
      - when: { has: status.phase }
        then:
          - field: status.phase
            in: Healthy
        else:
          # Releases before 1.0 write no phase.
          - is: Available
          - field: status.currentPodHash
          - when: { has: spec.strategy.blueGreen }
            then:
              - same: [status.blueGreen.activeSelector, status.currentPodHash]
            else:
              - when: { has: status.stableRS }
                then:
                  - same: [status.stableRS, status.currentPodHash]
                else:
                  - same: [status.canary.stableRS, status.currentPodHash]
          - counts: [status.updatedReplicas, status.availableReplicas, status.replicas]
            wanted: spec.replicas

  - kinds: AnalysisRun,Experiment.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-rollouts
      path: analysis/analysis.go
      commit: "9f8d111d8f8e3e88b6d7f8bbdf62fd3cd863ef9d"
    checks:
      - ends: status.phase
        in: Successful
        fails: [Failed, Error, Inconclusive]
      # A run that is stopped is Successful, even if it has measured nothing.
      - when: { allOf: [{ has: kind, in: AnalysisRun }, { has: spec.terminate, in: true }] }
        then:
          - cel: has(status.metricResults) && status.metricResults.exists(m, has(m.successful))
            message: it was terminated before any measurement succeeded
    waives:
      condition=Progressing: An Experiment keeps it after it has ended.
      status.metricResults: A run succeeds despite failed dry runs, and failed measurements within its limits.
      generation: It runs once, and records no generation.

  - kinds: AnalysisTemplate,ClusterAnalysisTemplate.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-rollouts
      path: pkg/apis/rollouts/v1alpha1/analysis_types.go
      commit: "9f8d111d8f8e3e88b6d7f8bbdf62fd3cd863ef9d"
    checks: []

  - kinds: RolloutManager.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/argo-rollouts-manager
      path: controllers/status.go
      commit: "b6fe85b3bfd8824e9bf8446a1a8336b883157ff8"
    checks:
      - isIfPresent: Reconciled
      - field: status.phase
        in: Available
    waives:
      generation: Its controller records no generation.
