project: GitOps Promoter
shared:
  - &promoted
    all:
      - field: status.active.dry.sha
      - same: [status.active.dry.sha, status.proposed.dry.sha]
      - eachIfAny: status.active.commitStatuses
        checks:
          # Ready means only that it reconciled; the outcome is in other fields.
          - field: status.phase
            in: success
rules:
  - kinds: ChangeTransferPolicy.promoter.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/gitops-promoter
      path: internal/controller/changetransferpolicy_controller.go
      commit: "7456cfed1319"
    checks:
      - is: Ready
      - *promoted

  - kinds: PromotionStrategy.promoter.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/gitops-promoter
      path: internal/controller/promotionstrategy_controller.go
      commit: "7456cfed1319"
    checks:
      - is: Ready
      - each: status.environments
        checks:
          - *promoted

  - kinds: CommitStatus.promoter.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/gitops-promoter
      path: internal/scms
      commit: "7456cfed1319"
    checks:
      - is: Ready
      - field: status.phase
        in: success

  - kinds: ArgoCDCommitStatus.promoter.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/gitops-promoter
      path: internal/controller/argocdcommitstatus_controller.go
      commit: "7456cfed1319"
    checks:
      - is: Ready
      - each: status.applicationsSelected
        checks:
          - field: status.phase
            in: success

  - kinds: GitCommitStatus,TimedCommitStatus,WebRequestCommitStatus,ScheduledCommitStatus.promoter.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/gitops-promoter
      path: internal/controller
      commit: "7456cfed1319"
    checks:
      - is: Ready
      - eachIfAny: status.environments
        checks:
          - field: status.phase
            in: success
      # A web request made once for the whole strategy reports here, and lists no environments.
      - eachIfAny: status.promotionStrategyContext.phasePerBranch
        checks:
          - field: status.phase
            in: success

  - kinds: GitRepository,ScmProvider,ClusterScmProvider.promoter.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/gitops-promoter
      path: internal/utils
      commit: "7456cfed1319"
    checks:
      - is: Ready

  - kinds: PullRequest.promoter.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/gitops-promoter
      path: internal/controller/pullrequest_controller.go
      commit: "7456cfed1319"
    checks:
      - is: Ready
      - fieldIfSet: status.state
        in: [open, merged, closed]
      - sameIfSet: [status.state, spec.state]

  - kinds: ControllerConfiguration.promoter.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/gitops-promoter
      path: internal/controller/controllerconfiguration_controller.go
      commit: "7456cfed1319"
    checks:
      - isIfPresent: Ready
    waives:
      status: Older versions write none.
