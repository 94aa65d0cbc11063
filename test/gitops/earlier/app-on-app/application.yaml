apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: storefront, namespace: argocd }
spec:
  project: default
  destination: { server: https://kubernetes.default.svc, namespace: shop }
  source:
    repoURL: https://git.example.com/shop.git
    targetRevision: main
    path: storefront
    helm:
      parameters:
        - { name: revision, value: $ARGOCD_APP_REVISION, forceString: true }
