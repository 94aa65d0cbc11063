project: Kueue
rules:
  - kinds: ClusterQueue,LocalQueue,AdmissionCheck,MultiKueueCluster.kueue.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/kueue
      path: pkg/controller/core/clusterqueue_controller.go
      commit: "ff69552e79ad"
    checks:
      - pausedBy: spec.stopPolicy
        in: [Hold, HoldAndDrain]
      - is: Active

  - kinds: Workload.kueue.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/kueue
      path: pkg/controller/jobframework/reconciler.go
      commit: "ff69552e79ad"
    checks:
      - failsOn: Finished
        reasons: [Failed, OutOfSync]
      - pausedBy: spec.active
        in: false
      - when: { shows: Finished, reasons: Succeeded }
        then:
          - reasonIs: Finished
            reasons: Succeeded
        else:
          - isNot: [Finished, Evicted]
          - is: Admitted
          - heldBy: PodsReady=False
          - heldBy: PodsReady=Unknown
    waives:
      condition=PodsReady: The pods of a finished job are not ready. The rule reads it until then.

  - kinds: ResourceFlavor,WorkloadPriorityClass,Cohort,Topology,ProvisioningRequestConfig,MultiKueueConfig.kueue.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/kueue
      path: pkg/controller/core
      commit: "ff69552e79ad"
    checks: []
