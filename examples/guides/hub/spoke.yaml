apiVersion: v1
kind: ServiceAccount
metadata: { name: hub }
---
apiVersion: v1
kind: Secret
metadata:
  name: hub-token
  annotations: { kubernetes.io/service-account.name: hub }
type: kubernetes.io/service-account-token
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: hub }
rules:
  - apiGroups: [apps]
    resources: [deployments, replicasets]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [pods, events]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: hub }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: hub }
subjects:
  - { kind: ServiceAccount, name: hub }
