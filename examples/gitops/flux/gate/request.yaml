apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: database
spec:
  mode: Continuous
  timeout: 4m
  targets:
    - resource: { kind: StatefulSet, name: postgres }
