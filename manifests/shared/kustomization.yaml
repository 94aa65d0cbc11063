# What outlives the operator. Deleting it deletes every request and every other Pepr module.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - peprstores.yaml
  - waitrequests.yaml
