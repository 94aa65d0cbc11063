- healthy:
    apiVersion: camel.apache.org/v1
    kind: Integration
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 1 }
    status:
      observedGeneration: 2
      phase: Running
      conditions: [{ type: Ready, status: "True" }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a new image is being built
      with: { status: { phase: Building Kit } }
      says: Building Kit

- healthy:
    apiVersion: camel.apache.org/v1
    kind: Pipe
    status:
      observedGeneration: 2
      phase: Ready
      conditions:
        - Ready=True

- healthy:
    apiVersion: camel.apache.org/v1
    kind: Build
    status:
      observedGeneration: 2
      phase: Succeeded
