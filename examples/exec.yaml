# Waits until the database accepts connections, by asking inside one of its pods.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: database-accepts
spec:
  timeout: 5m
  targets:
    - exec:
        selector:
          matchLabels: { app: postgres }
        command: [pg_isready, --host, localhost]
        stdoutContains: accepting connections
