apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: "{{ .Release.Name }}"
spec:
  runId: "{{ .Release.Revision }}"
  timeout: 4m
  targets:
    - resource: { kind: Job, name: migrate }
