project: Object bucket claims
rules:
  - kinds: ObjectBucketClaim,ObjectBucket.objectbucket.io
    evidence:
      level: docs
      repository: kube-object-storage/lib-bucket-provisioner
      path: pkg/apis/objectbucket.io/v1alpha1
    checks:
      - field: status.phase
        in: Bound
