apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: database
spec:
  mode: Continuous
  targets:
    - resource: { kind: StatefulSet, name: postgres }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      schedulingGates:
        - name: waitrequest.dev/database
      containers:
        - { name: web, image: YOUR_IMAGE }
