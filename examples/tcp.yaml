# Waits until the Service "postgres" in this namespace accepts connections.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: tcp
spec:
  timeout: 5m
  targets:
    - tcp: { address: "postgres:5432" }
