- healthy:
    apiVersion: jobset.x-k8s.io/v1alpha2
    kind: JobSet
    metadata: { name: shop, generation: 2 }
    spec: { replicatedJobs: [{ name: workers }] }
    status:
      conditions: [{ type: Completed, status: "True" }]
  stale:
    - why: it has no status yet
      with: { status: null }
      says: no Completed
  broken:
    - why: it failed
      with: { status: { conditions: [{ type: Failed, status: "True" }] } }
      state: Failed
      says: Failed=True
