apiVersion: apps/v1
kind: Deployment
metadata:
  name: "{{ .Release.Name }}"
spec:
  selector:
    matchLabels: { app: "{{ .Release.Name }}" }
  template:
    metadata:
      labels: { app: "{{ .Release.Name }}" }
    spec:
      schedulingGates:
        - name: "waitrequest.dev/{{ .Release.Name }}-{{ .Release.Revision }}"
      containers:
        - { name: web, image: "{{ .Values.image }}" }
