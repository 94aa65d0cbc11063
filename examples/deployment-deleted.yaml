# Waits until a Deployment is gone. If a finalizer holds it, the wait times out and names it.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: deployment-deleted
spec:
  timeout: 20s
  targets:
    - resource: { kind: Deployment, name: legacy-api, for: delete }
