project: Kueue
rules:
  - kinds: ClusterQueue,LocalQueue,AdmissionCheck,MultiKueueCluster.kueue.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/kueue
      path: apis/kueue
    checks:
      - pausedBy: spec.stopPolicy
        in: [Hold, HoldAndDrain]
      - is: Active

  - kinds: Workload.kueue.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/kueue
      path: apis/kueue
    checks:
      - failsOn: Finished
        reasons: Failed
      - pausedBy: spec.active
        in: false
      - when: { shows: Finished, reasons: Succeeded }
        else:
          - isNot: [Finished, Evicted]
          - is: Admitted

  - kinds: ResourceFlavor,WorkloadPriorityClass,Cohort,Topology,ProvisioningRequestConfig,MultiKueueConfig.kueue.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/kueue
      path: config/components/crd/bases
    checks: []
