apiVersion: waitrequest.dev/v1alpha1
kind: WaitRequest
metadata: { name: ready, namespace: platform }
spec:
  mode: Continuous
  closeAfter: 2m
  targets:
    - resource: { kind: Deployment, name: ingress, for: available }
    - resource: { kind: StatefulSet, name: broker }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: see-ready, namespace: platform }
rules:
  - apiGroups: [waitrequest.dev]
    resources: [waitrequests]
    resourceNames: [ready]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: see-ready, namespace: platform }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: see-ready }
subjects:
  - { kind: Group, name: shop-team }
