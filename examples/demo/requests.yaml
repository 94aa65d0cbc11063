# Succeeds once the Deployment has rolled out.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: web
spec:
  timeout: 1m
  targets:
    - resource: { kind: Deployment, name: web }
---
# Fails as soon as the Job does, without sitting out the timeout.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: migrate
spec:
  timeout: 1m
  targets:
    - resource: { kind: Job, name: migrate }
---
# Times out, and says what it was still waiting for.
apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: api
spec:
  timeout: 15s
  targets:
    - resource: { kind: Deployment, name: api }
