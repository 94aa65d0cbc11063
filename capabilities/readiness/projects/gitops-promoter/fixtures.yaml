- healthy:
    apiVersion: promoter.argoproj.io/v1alpha1
    kind: ChangeTransferPolicy
    metadata: { name: shop, generation: 2 }
    spec: { activeBranch: live }
    status:
      {
        conditions: [{ type: Ready, status: "True", observedGeneration: 2 }],
        active: { dry: { sha: aaa } },
        proposed: { dry: { sha: aaa } },
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: a change is not promoted
      with: { status: { proposed: { dry: { sha: bbb } } } }
      says: "is bbb"
    - why: a check fails
      with: { status: { active: { commitStatuses: [{ phase: failure }] } } }
      says: "failure"

- healthy:
    apiVersion: promoter.argoproj.io/v1alpha1
    kind: PromotionStrategy
    status:
      conditions:
        - Ready=True@2
      environments:
        - active:
            dry:
              sha: aaa
          proposed:
            dry:
              sha: aaa

- healthy:
    apiVersion: promoter.argoproj.io/v1alpha1
    kind: CommitStatus
    status:
      conditions:
        - Ready=True@2
      phase: success

- healthy:
    apiVersion: promoter.argoproj.io/v1alpha1
    kind: ArgoCDCommitStatus
    status:
      conditions:
        - Ready=True@2
      applicationsSelected:
        - phase: success

- healthy:
    apiVersion: promoter.argoproj.io/v1alpha1
    kind: TimedCommitStatus
    status:
      conditions:
        - Ready=True@2
      environments:
        - phase: success

- healthy:
    apiVersion: promoter.argoproj.io/v1alpha1
    kind: GitRepository
    status:
      conditions:
        - Ready=True@2

- healthy:
    apiVersion: promoter.argoproj.io/v1alpha1
    kind: PullRequest
    spec: { state: open }
    status:
      conditions:
        - Ready=True@2
      state: open
  broken:
    - why: it is not merged yet
      with: { spec.state: merged }
      says: merged

- healthy:
    apiVersion: promoter.argoproj.io/v1alpha1
    kind: WebRequestCommitStatus
    status:
      conditions: [Ready=True:ReconciliationSuccess@2]
      promotionStrategyContext: { phasePerBranch: [{ branch: live, phase: success }] }
  broken:
    - why: the request for the whole strategy has not passed
      with: { status.promotionStrategyContext.phasePerBranch: [{ branch: live, phase: pending }] }
      says: pending

- healthy:
    apiVersion: promoter.argoproj.io/v1alpha1
    kind: ControllerConfiguration
    status: { observedGeneration: 2, conditions: [Ready=True:ReconciliationSuccess@2] }
