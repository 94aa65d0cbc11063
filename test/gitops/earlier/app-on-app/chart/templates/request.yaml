apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: backend
  annotations:
    argocd.argoproj.io/hook: PreSync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation,HookFailed
spec:
  timeout: 15m
  targets:
    - resource:
        kind: applications.argoproj.io
        namespace: argocd
        name: backend
        when: ["jsonpath={.status.sync.revision}={{ .Values.revision }}"]
