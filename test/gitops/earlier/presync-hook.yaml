apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: database
  annotations:
    argocd.argoproj.io/hook: PreSync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookFailed
spec:
  timeout: 10m
  targets:
    - resource: { kind: StatefulSet, name: postgres }
