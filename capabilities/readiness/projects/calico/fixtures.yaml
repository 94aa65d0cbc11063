- healthy:
    apiVersion: projectcalico.org/v3
    kind: NetworkPolicy
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { selector: "all()" }

- healthy:
    apiVersion: crd.projectcalico.org/v1
    kind: IPPool
    metadata: { name: shop, generation: 2 }
    spec: { cidr: "10.8.0.0/16" }
    status:
      conditions: [{ type: Allocatable, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it overlaps another pool
      with:
        { status: { conditions: [{ type: Allocatable, status: "False", reason: CIDROverlap }] } }
      says: CIDROverlap
  alsoHealthy:
    - why: it has no status
      with: { status: null }
    - why: it is disabled
      with:
        {
          spec: { disabled: true },
          status: { conditions: [{ type: Allocatable, status: "False" }] },
        }

- healthy:
    apiVersion: projectcalico.org/v3
    kind: IPPool
    status: { conditions: [Allocatable=True:OK] }
  alsoHealthy:
    - why: its release writes no status
      with: { status: null }
