apiVersion: v1
kind: ServiceAccount
metadata:
  name: "{{ .Release.Name }}-wait"
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: "{{ .Release.Name }}-wait"
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
rules:
  - { apiGroups: [waitrequest.dev], resources: [waitrequests], verbs: [list, watch] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: "{{ .Release.Name }}-wait"
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: "{{ .Release.Name }}-wait" }
subjects:
  - { kind: ServiceAccount, name: "{{ .Release.Name }}-wait" }
