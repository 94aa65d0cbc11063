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
        for: >-
          cel=status.sync.revision == "{{ .Values.revision }}"
          && status.sync.status == "Synced"
          && status.health.status == "Healthy"
          && !has(self.operation)
