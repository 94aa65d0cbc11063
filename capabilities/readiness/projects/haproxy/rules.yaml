project: HAProxy Ingress Controller
rules:
  - kinds: "*.core.haproxy.org"
    evidence:
      level: controller
      repository: haproxytech/kubernetes-ingress
      path: pkg
      commit: "fc1206761a"
    checks: []

  - kinds: "*.ingress.v1.haproxy.org"
    evidence:
      level: controller
      repository: haproxytech/kubernetes-ingress
      path: pkg
      commit: "fc1206761a"
    checks: []

  - kinds: "*.ingress.v3.haproxy.org"
    evidence:
      level: controller
      repository: haproxytech/kubernetes-ingress
      path: pkg
      commit: "fc1206761a"
    checks: []
