- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioCluster
    metadata: { name: logs, generation: 2 }
    spec: { nodeCount: 3 }
    status:
      state: Running
      observedGeneration: "2"
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a pool is upgrading
      with: { status: { nodePoolStatus: [{ name: ingest, state: Upgrading }] } }
      says: Upgrading

- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioExternalCluster
    metadata: { name: cloud, generation: 2 }
    spec: { url: "https://example.com" }
    status:
      state: Ready

- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioParser
    metadata: { name: shop, generation: 2 }
    spec: { name: shop }
    status:
      state: Exists
  broken:
    - why: it is invalid
      with: { status: { state: ConfigError } }
      says: ConfigError
