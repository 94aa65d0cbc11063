- healthy:
    apiVersion: sailoperator.io/v1
    kind: Istio
    metadata: { name: shop, generation: 2 }
    spec: { version: v1.26.0 }
    status:
      observedGeneration: 2
      state: Healthy
      conditions: [{ type: Reconciled, status: "True" }, { type: Ready, status: "True" }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: its CNI is missing
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: DependenciesHealthy, status: "False", reason: IstioCNINotFound },
                ],
            },
        }
      says: IstioCNINotFound

- healthy:
    apiVersion: sailoperator.io/v1
    kind: IstioRevisionTag
    metadata: { name: shop, generation: 2 }
    spec: { targetRef: { kind: Istio, name: default } }
    status:
      observedGeneration: 2
      state: NotReferencedByAnything
      conditions: [{ type: Reconciled, status: "True" }, { type: InUse, status: "False" }]
