# Waits until every Deployment in this namespace has rolled out. With none, it keeps waiting.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: deployments-ready
spec:
  timeout: 5m
  targets:
    - resource: { kind: Deployment, all: true }
