apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: database
spec:
  runId: 1.4.2 # the release: change it in the commit that changes the app
  mode: Continuous
  timeout: 4m
  targets:
    - resource: { kind: StatefulSet, name: postgres }
