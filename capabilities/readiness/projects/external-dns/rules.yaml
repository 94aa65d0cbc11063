project: ExternalDNS
rules:
  # The generation is stamped when the records are read, before the provider is called.
  - kinds: DNSEndpoint.externaldns.k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/external-dns
      path: source/crd.go
      commit: "2bf1bf8af2b70f23579f9147c1f7e9394f7f83d5"
    checks:
      - named: observed
      - named: everyConditionTrue
