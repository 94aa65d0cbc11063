# Install with `kubectl apply -k manifests`.
# Uninstall with `kubectl delete -k manifests/operator`. Deleting this folder's objects instead
# would delete every request, and the namespace that other Pepr modules run in.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - shared
  - operator
