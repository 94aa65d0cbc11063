project: Object bucket claims
rules:
  - kinds: ObjectBucketClaim,ObjectBucket.objectbucket.io
    evidence:
      level: controller
      repository: kube-object-storage/lib-bucket-provisioner
      path: pkg/provisioner/controller.go
      commit: "5164e37464"
    checks:
      - field: status.phase
        in: Bound
    waives:
      generation: Its status records no generation.
