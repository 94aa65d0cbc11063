- healthy:
    apiVersion: objectbucket.io/v1alpha1
    kind: ObjectBucketClaim
    metadata: { name: media, generation: 2 }
    spec: { generateBucketName: media }
    status: { phase: Bound }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - { why: provisioning failed, with: { status: { phase: Failed } }, says: Failed }
