# Only the operator, so that `kubectl delete -k manifests` takes nothing else with it.
# Apply manifests/shared first, on each install and upgrade.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - operator
