project: JobSet
rules:
  - kinds: JobSet.jobset.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/jobset
      path: api/jobset/v1alpha2
    checks:
      - failsOn: Failed
      - is: Completed
