project: JobSet
rules:
  - kinds: JobSet.jobset.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/jobset
      path: pkg/controllers/jobset_controller.go
      commit: "08dfbdfd6827"
    checks:
      - failsOn: Failed
      - is: Completed
    waives:
      generation: It runs once, and its status records no generation.
