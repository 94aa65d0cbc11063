- healthy:
    apiVersion: multicluster.x-k8s.io/v1alpha1
    kind: ServiceExport
    metadata: { name: shop, namespace: web, generation: 2 }
    status:
      conditions: [{ type: Valid, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Valid condition
  broken:
    - why: the controller reports a fault
      with:
        {
          status:
            {
              conditions:
                [{ type: Valid, status: "False", reason: NoService, observedGeneration: 2 }],
            },
        }
      says: NoService
    - why: two exports disagree
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Valid, status: "True" },
                  { type: Conflict, status: "True", reason: PortConflict },
                ],
            },
        }
      says: PortConflict
