project: Traefik
rules:
  - kinds: "*.traefik.io"
    evidence:
      level: docs
      repository: traefik/traefik
      path: pkg/provider/kubernetes/crd/traefikio/v1alpha1
    checks: []

  - kinds: "*.traefik.containo.us"
    evidence:
      level: docs
      repository: traefik/traefik
      path: pkg/provider/kubernetes/crd/traefikio/v1alpha1
    checks: []
