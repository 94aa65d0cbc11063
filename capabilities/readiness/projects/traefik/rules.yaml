project: Traefik
rules:
  - kinds: "*.traefik.io"
    evidence:
      level: controller
      repository: traefik/traefik
      path: pkg/provider/kubernetes/crd
      commit: "fd5a576df2"
    checks: []

  - kinds: "*.traefik.containo.us"
    evidence:
      level: controller
      repository: traefik/traefik
      path: pkg/provider/kubernetes/crd
      commit: "fd5a576df2"
    checks: []
