- healthy:
    apiVersion: core.gardener.cloud/v1beta1
    kind: Shoot
    metadata: { name: edge, generation: 2 }
    spec: { region: eu-west-1 }
    status:
      observedGeneration: 2
      lastOperation: { state: Succeeded }
      conditions:
        - { type: APIServerAvailable, status: "True" }
        - { type: ControlPlaneHealthy, status: "True" }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - why: a retry is requested
      with:
        {
          metadata: { annotations: { gardener.cloud/operation: retry } },
          status: { lastOperation: { state: Failed } },
        }
      says: not been handled
  broken:
    - why: an error is retried
      with: { status: { lastOperation: { state: Error, description: rate limited } } }
      says: rate limited
    - why: it gave up
      with: { status: { lastOperation: { state: Failed, description: over quota } } }
      state: Failed
      says: over quota
    - { why: it hibernates, with: { status: { hibernated: true } }, says: paused }
