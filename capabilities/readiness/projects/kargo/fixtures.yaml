- healthy:
    apiVersion: kargo.akuity.io/v1alpha1
    kind: Stage
    metadata: { name: shop, generation: 2 }
    status:
      {
        observedGeneration: 2,
        lastHandledRefresh: a,
        conditions:
          [
            { type: Ready, status: "True" },
            { type: Healthy, status: "True" },
            { type: Verified, status: "True" },
          ],
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
    - why: a refresh is requested
      with: { metadata: { annotations: { kargo.akuity.io/refresh: b } } }
      says: "not been handled"
  broken:
    - why: it is promoting
      with:
        {
          status:
            { conditions: [{ type: Ready, status: "True" }, { type: Promoting, status: "True" }] },
        }
      says: "Promoting"
    - why: it has stalled
      with:
        {
          status:
            { conditions: [{ type: Ready, status: "False" }, { type: Stalled, status: "True" }] },
        }
      says: "Stalled"

- healthy:
    apiVersion: kargo.akuity.io/v1alpha1
    kind: Promotion
    metadata: { name: shop, generation: 2 }
    spec: { stage: live }
    status: { phase: Succeeded }
  broken:
    - why: a step errored
      with: { status: { phase: Errored } }
      state: Failed
      says: "Errored"

- healthy:
    apiVersion: kargo.akuity.io/v1alpha1
    kind: Project
    status: { conditions: [Ready=True:Synced@2] }
