apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: storefront, namespace: argocd }
spec:
  project: default
  destination: { server: https://kubernetes.default.svc, namespace: shop }
  source: { repoURL: https://git.example.com/shop.git, targetRevision: main, path: storefront }
  syncPolicy:
    automated: { prune: true }
    retry:
      limit: -1 # by default, Argo CD gives a commit up after five retries
      refresh: true # each retry takes the newest commit
      backoff: { duration: 5s, maxDuration: 1m }
