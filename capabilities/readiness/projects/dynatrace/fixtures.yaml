- healthy:
    apiVersion: dynatrace.com/v1beta5
    kind: DynaKube
    metadata: { name: main, generation: 2 }
    spec: { apiUrl: "https://example.com/api" }
    status:
      phase: Running
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: phase is not set
  broken:
    - why: its token is bad
      with: { status: { phase: Error } }
      says: Error
    - why: its agents are starting
      with: { status.phase: Deploying }
      says: Deploying
