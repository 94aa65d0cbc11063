# What outlives the operator.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - peprstores.yaml
  - waitrequests.yaml
