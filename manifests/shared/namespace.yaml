# It has no Pod Security label, because other Pepr modules run here too.
apiVersion: v1
kind: Namespace
metadata:
  name: pepr-system
  annotations:
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
