project: HAProxy Ingress Controller
rules:
  - kinds: "*.core.haproxy.org"
    evidence:
      level: docs
      repository: haproxytech/kubernetes-ingress
      path: crs/definition
    checks: []

  - kinds: "*.ingress.v1.haproxy.org"
    evidence:
      level: docs
      repository: haproxytech/kubernetes-ingress
      path: crs/definition
    checks: []

  - kinds: "*.ingress.v3.haproxy.org"
    evidence:
      level: docs
      repository: haproxytech/kubernetes-ingress
      path: crs/definition
    checks: []
