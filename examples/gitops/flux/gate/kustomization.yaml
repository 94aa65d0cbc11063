apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [request.yaml, ../app]
replacements:
  - source: { kind: Deployment, name: web, fieldPath: spec.template.spec.containers.0.image }
    targets: [{ select: { kind: WaitRequest }, fieldPaths: [spec.release.value] }]
patches: # the gate reads the app, and applies none of it
  - target: { labelSelector: "!gate" }
    patch: |
      kind: Any
      metadata: { name: any, annotations: { config.kubernetes.io/local-config: "true" } }
