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
