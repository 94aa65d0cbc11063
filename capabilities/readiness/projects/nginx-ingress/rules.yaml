project: NGINX Ingress Controller
rules:
  # Warning means that a part of it does not work, or that it is ignored.
  - kinds: VirtualServer,VirtualServerRoute,TransportServer,Policy.k8s.nginx.org
    evidence:
      level: docs
      repository: nginx/kubernetes-ingress
      path: pkg/apis/configuration/v1/types.go
    checks:
      - field: status.state
        in: Valid

  - kinds: DNSEndpoint.externaldns.nginx.org
    evidence:
      level: docs
      repository: nginx/kubernetes-ingress
      path: config/crd/bases
    checks:
      - named: observed

  - kinds: GlobalConfiguration.k8s.nginx.org
    evidence:
      level: docs
      repository: nginx/kubernetes-ingress
      path: config/crd/bases
    checks: []

  - kinds: APPolicy,APLogConf,APUserSig.appprotect.f5.com
    evidence:
      level: docs
      repository: nginx/kubernetes-ingress
      path: config/crd/bases
    checks: []

  - kinds: APDosPolicy,APDosLogConf,DosProtectedResource.appprotectdos.f5.com
    evidence:
      level: docs
      repository: nginx/kubernetes-ingress
      path: config/crd/bases
    checks: []
