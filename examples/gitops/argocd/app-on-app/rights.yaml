apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: read-backend, namespace: argocd }
rules:
  - { apiGroups: [argoproj.io], resources: [applications], resourceNames: [backend], verbs: [get] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: read-backend, namespace: argocd }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: read-backend }
subjects:
  - { kind: ServiceAccount, name: deployer, namespace: shop }
