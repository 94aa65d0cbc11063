project: Multicluster Services API
rules:
  - kinds: ServiceExport.multicluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/mcs-api
      path: pkg/apis/v1alpha1/serviceexport.go
    checks:
      - is: Valid
      - isIfPresent: [Ready, Synced]
      - isNot: Conflict

  - kinds: ServiceImport.multicluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/mcs-api
      path: pkg/apis/v1alpha1/serviceimport.go
    checks:
      - isIfPresent: Ready
    waives:
      status: Its status is optional.
