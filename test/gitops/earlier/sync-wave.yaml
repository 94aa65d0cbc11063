apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: database
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
spec:
  mode: Continuous
  timeout: 10m
  targets:
    - resource: { kind: StatefulSet, name: postgres }
