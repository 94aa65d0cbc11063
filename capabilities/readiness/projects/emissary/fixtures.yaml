- healthy:
    apiVersion: getambassador.io/v3alpha1
    kind: Host
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { hostname: shop.example.com }
  stale:
    - why: its certificate is being issued
      with: { status: { state: Pending } }
      says: Pending
  broken:
    - why: the issuance failed
      with: { status: { state: Error, errorReason: rate limited } }
      says: rate limited
  alsoHealthy:
    - why: it is reported ready
      with: { status: { state: Ready } }

- healthy:
    apiVersion: getambassador.io/v3alpha1
    kind: Mapping
    status: { state: Running }
  alsoHealthy:
    - why: status updates are off
      with: { status: null }
  broken:
    - why: it has errors
      with: { status: { state: Inactive, reason: no such resolver } }
      says: Inactive
