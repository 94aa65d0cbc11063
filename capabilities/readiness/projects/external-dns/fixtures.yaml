- healthy:
    apiVersion: externaldns.k8s.io/v1alpha1
    kind: DNSEndpoint
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { endpoints: [{ dnsName: shop.example.com, recordType: A, targets: ["192.0.2.1"] }] }
    status:
      observedGeneration: 2
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: no instance reads it
      with: { status: null }
      says: has not observed
