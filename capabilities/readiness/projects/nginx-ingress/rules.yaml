project: NGINX Ingress Controller
rules:
  # Warning means that a part of it does not work, or that it is ignored.
  - kinds: VirtualServer,VirtualServerRoute,TransportServer,Policy.k8s.nginx.org
    evidence:
      level: controller
      repository: nginx/kubernetes-ingress
      path: internal/k8s/status.go
      commit: "0eb3072d14"
    checks:
      - field: status.state
        in: Valid
    waives:
      generation: Its status carries no generation.

  - kinds: DNSEndpoint.externaldns.nginx.org
    evidence:
      level: controller
      repository: kubernetes-sigs/external-dns
      path: source/crd.go
      commit: "2bf1bf8af2"
    checks:
      - named: observed

  - kinds: GlobalConfiguration.k8s.nginx.org
    evidence:
      level: controller
      repository: nginx/kubernetes-ingress
      path: internal/k8s/status.go
      commit: "0eb3072d14"
    checks: []

  - kinds: APPolicy,APLogConf,APUserSig.appprotect.f5.com
    evidence:
      level: controller
      repository: nginx/kubernetes-ingress
      path: internal/k8s/status.go
      commit: "0eb3072d14"
    checks: []

  - kinds: APDosPolicy,APDosLogConf,DosProtectedResource.appprotectdos.f5.com
    evidence:
      level: controller
      repository: nginx/kubernetes-ingress
      path: internal/k8s/status.go
      commit: "0eb3072d14"
    checks: []
