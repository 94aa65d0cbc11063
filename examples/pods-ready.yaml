# Waits until each of these pods is ready. They need not exist yet.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: pods-ready
spec:
  timeout: 5m
  targets:
    - resource: { kind: Pod, names: [postgres-0, postgres-1] }
