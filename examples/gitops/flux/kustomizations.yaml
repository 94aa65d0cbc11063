apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: gate, namespace: flux-system }
spec:
  sourceRef: { kind: GitRepository, name: flux-system }
  path: ./gate
  targetNamespace: shop
  interval: 10m
  prune: true
  wait: true
  timeout: 5m
  retryInterval: 30s
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: app, namespace: flux-system }
spec:
  sourceRef: { kind: GitRepository, name: flux-system }
  path: ./app
  targetNamespace: shop
  interval: 10m
  prune: true
  dependsOn: [{ name: gate }]
