# Waits until each of these nodes is Ready on 5 looks in a row. A flap starts the count again.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: nodes-ready
spec:
  timeout: 10m
  interval: 2s
  successThreshold: 5
  targets:
    - resource: { kind: Node, names: [worker-1, worker-2] }
