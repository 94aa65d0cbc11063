# Two Deployments have rolled out. With demo/workloads.yaml, one of them names a missing image.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata: { name: shop }
spec:
  timeout: 5m
  targets:
    - resource: { kind: Deployment, name: web }
    - resource: { kind: Deployment, name: api }
