- healthy:
    apiVersion: minio.min.io/v2
    kind: Tenant
    metadata: { name: shop, generation: 2 }
    spec: { pools: [{ name: a, servers: 4 }] }
    status:
      currentState: Initialized
      healthStatus: green
      availableReplicas: 4
  stale:
    - why: a pool was added
      with: { spec: { pools: [{ name: a, servers: 4 }, { name: b, servers: 4 }] } }
      says: wanted 8
  broken:
    - why: no server has answered
      with: { status.healthStatus: null }
      says: healthStatus is not set
    - why: drives are offline
      with: { status: { healthStatus: yellow } }
      says: yellow

- healthy:
    apiVersion: job.min.io/v1alpha1
    kind: MinIOJob
    status: { phase: Success }
  broken:
    - { why: a command failed, with: { status.phase: Failed }, state: Failed, says: Failed }
    - { why: its tenant is missing, with: { status.phase: Error }, says: Error }
