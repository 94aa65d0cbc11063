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
      level: controller
      repository: kubernetes-sigs/mcs-api
      path: controllers/service.go
      commit: "ded161af6e"
    checks:
      - isIfPresent: Ready
      # Submariner can answer with the address of each cluster's Service, and then assigns none.
      - when:
          allOf:
            - { has: spec.type, in: ClusterSetIP }
            - not: { annotated: lighthouse.submariner.io/use-clusterset-ip, value: "false" }
        then:
          - hasEntries: spec.ips
    waives:
      status: The reference controller writes only spec.ips.
      generation: An import with no status cannot show an edit.
