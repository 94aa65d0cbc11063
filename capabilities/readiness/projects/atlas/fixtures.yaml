- healthy:
    apiVersion: db.atlasgo.io/v1alpha1
    kind: AtlasSchema
    metadata: { name: shop, generation: 2 }
    status:
      {
        observedGeneration: 2,
        conditions: ["Ready=True:Applied", Reconciling=False, Stalled=False],
      }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "no Ready"
  broken:
    - why: its database is unreachable
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "False", reason: ApplyingSchema },
                  { type: Stalled, status: "True" },
                ],
            },
        }
      says: "ApplyingSchema"
