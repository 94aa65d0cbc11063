- healthy:
    apiVersion: k8s.nginx.org/v1
    kind: VirtualServer
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { host: shop.example.com }
    status:
      state: Valid
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: not set
  broken:
    - why: a part does not work
      with: { status: { state: Warning, message: the secret is missing } }
      says: the secret is missing

- healthy:
    apiVersion: externaldns.nginx.org/v1
    kind: DNSEndpoint
    status: { observedGeneration: 2 }
