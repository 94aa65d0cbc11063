- healthy:
    apiVersion: elbv2.k8s.aws/v1beta1
    kind: TargetGroupBinding
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { serviceRef: { name: shop, port: 80 } }
    status:
      observedGeneration: 2
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: its targets were never registered
      with: { status: null }
      says: has not observed
