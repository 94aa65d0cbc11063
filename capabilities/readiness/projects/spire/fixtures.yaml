- healthy:
    apiVersion: spire.spiffe.io/v1alpha1
    kind: ClusterSPIFFEID
    metadata: { name: shop, generation: 2 }
    spec: { spiffeIDTemplate: "spiffe://example.com/shop" }
    status:
      stats: { podsSelected: 2, entriesToSet: 2, entryFailures: 0 }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: stats is not set
  broken:
    - why: the server refuses
      with: { status: { stats: { entryFailures: 1 } } }
      says: entryFailures
    - why: the template is bad
      with: { status: { stats: { podEntryRenderFailures: 2 } } }
      says: RenderFailures

- healthy:
    apiVersion: spire.spiffe.io/v1alpha1
    kind: ClusterStaticEntry
    metadata: { name: vm, generation: 2 }
    spec: { spiffeID: "spiffe://example.com/vm" }
    status:
      rendered: true
      masked: false
      set: true
  broken:
    - why: another entry masks it
      with: { status: { masked: true, set: false } }
      says: masked
    - why: it was not created
      with: { status: { set: false } }
      says: set is false
