project: Argo Rollouts
rules:
  # An aborted rollout can be retried, and one past its deadline can still finish.
  - kinds: Rollout.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-rollouts
      path: utils/rollout/rolloututil.go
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
      level: docs
      repository: argoproj/argo-rollouts
      path: pkg/apis/rollouts/v1alpha1/analysis_types.go
    checks:
      - ends: status.phase
        in: Successful
        fails: [Failed, Error, Inconclusive]
    waives:
      condition=Progressing: An Experiment keeps it after it has ended.

  - kinds: AnalysisTemplate,ClusterAnalysisTemplate.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-rollouts
      path: pkg/apis/rollouts/v1alpha1/analysis_types.go
    checks: []

  - kinds: RolloutManager.argoproj.io
    evidence:
      level: docs
      repository: argoproj-labs/argo-rollouts-manager
      path: api/v1alpha1
    checks:
      - isIfPresent: Reconciled
      - field: status.phase
        in: Available
