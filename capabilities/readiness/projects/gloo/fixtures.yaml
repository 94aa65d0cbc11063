- healthy:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { virtualHost: { domains: [shop.example.com] } }
    status:
      statuses: { edge: { state: Accepted } }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: not set
  broken:
    - why: a second installation rejects it
      with: { status: { statuses: { inner: { state: Rejected, reason: domain conflict } } } }
      says: "inner: status.state is Rejected (domain conflict)"
  alsoHealthy:
    - why: "it has the old, single status"
      with: { status: { statuses: null, state: 1 } }
