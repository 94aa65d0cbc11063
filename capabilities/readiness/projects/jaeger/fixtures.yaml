- healthy:
    apiVersion: jaegertracing.io/v1
    kind: Jaeger
    metadata: { name: traces, generation: 2 }
    spec: { strategy: production }
    status:
      phase: Running
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: phase is not set
  broken:
    - why: it failed and will be retried
      with: { status: { phase: Failed } }
      says: Failed
