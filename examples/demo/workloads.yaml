# For the simulated kubelet of `make demo` and `make up`, where the image's name picks what a
# container does. test/harness/pod-simulation.ts lists the choices.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
      annotations: { simulated/delay: "3" }
    spec:
      containers:
        - { name: app, image: simulated/ready }
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  backoffLimit: 0
  template:
    metadata:
      annotations: { simulated/delay: "6" }
    spec:
      restartPolicy: Never
      containers:
        - { name: app, image: simulated/exit-1 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  selector:
    matchLabels: { app: api }
  template:
    metadata:
      labels: { app: api }
    spec:
      containers:
        - { name: app, image: simulated/missing }
