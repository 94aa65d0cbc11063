apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: read-applications, namespace: argocd }
rules:
  - apiGroups: [argoproj.io]
    resources: [applications]
    resourceNames: [storefront, backend]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: read-applications, namespace: argocd }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: read-applications }
subjects:
  - { kind: ServiceAccount, name: deployer, namespace: shop }
