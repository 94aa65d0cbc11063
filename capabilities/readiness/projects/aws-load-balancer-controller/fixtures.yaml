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

- healthy:
    apiVersion: gateway.k8s.aws/v1beta1
    kind: ListenerRuleConfiguration
    status: { accepted: true, message: Accepted, observedGeneration: 2 }
  stale:
    - why: it is not checked yet, so no route can use it
      with: { status: null }
      says: status.accepted
  broken:
    - why: its Secret is missing
      with: { status.accepted: false }
      says: status.accepted

- healthy:
    apiVersion: eks.amazonaws.com/v1
    kind: TargetGroupBinding
    status: { observedGeneration: 2 }
