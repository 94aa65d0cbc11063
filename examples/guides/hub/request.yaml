apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: everywhere
spec:
  runId: 1.4.2
  timeout: 30m
  targets:
    - resource: { kind: Deployment, namespace: shop, name: api, cluster: { secret: eu-west } }
    - resource: { kind: Deployment, namespace: shop, name: api, cluster: { secret: us-east } }
