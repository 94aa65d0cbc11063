project: ExternalDNS
rules:
  # The generation is stamped when the records are read, before the provider is called.
  - kinds: DNSEndpoint.externaldns.k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/external-dns
      path: source/crd.go
    checks:
      - named: observed
      - named: everyConditionTrue
