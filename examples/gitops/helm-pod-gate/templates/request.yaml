apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata:
  name: "{{ .Release.Name }}-{{ .Release.Revision }}"
  labels: { app: "{{ .Release.Name }}" }
  annotations:
    helm.sh/hook: pre-install,pre-upgrade,pre-rollback
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  targets:
    - resource: { kind: StatefulSet, name: postgres }
