- healthy:
    apiVersion: flagger.app/v1beta1
    kind: Canary
    metadata: { name: shop, generation: 2 }
    status:
      {
        phase: Succeeded,
        lastAppliedSpec: aaa,
        lastPromotedSpec: aaa,
        conditions: [{ type: Promoted, status: "True" }],
      }
  stale:
    - why: a new revision is not promoted
      with: { status: { lastAppliedSpec: bbb } }
      says: "is bbb"
  broken:
    - why: it was rolled back
      with:
        {
          status:
            { phase: Failed, conditions: [{ type: Promoted, status: "False", reason: Failed }] },
        }
      says: "Promoted=False"
