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

- healthy:
    apiVersion: multicluster.x-k8s.io/v1alpha1
    kind: ServiceImport
    spec: { type: ClusterSetIP, ips: [10.96.4.2] }
  alsoHealthy:
    - why: it is headless
      with: { spec: { type: Headless, ips: null } }
    - why: Submariner assigns it no address
      with:
        {
          spec.ips: null,
          metadata.annotations: { lighthouse.submariner.io/use-clusterset-ip: "false" },
        }
  stale:
    - why: it has no address yet
      with: { spec.ips: null }
      says: spec.ips is empty
