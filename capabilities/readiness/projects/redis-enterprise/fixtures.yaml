- healthy:
    apiVersion: app.redislabs.com/v1alpha1
    kind: RedisEnterpriseDatabase
    metadata: { name: shop, generation: 2 }
    spec: { memorySize: 1GB }
    status:
      observedGeneration: 2
      status: active
      specStatus: Valid
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: its new spec was refused
      with: { status: { specStatus: Invalid } }
      says: Invalid

- healthy:
    apiVersion: app.redislabs.com/v1
    kind: RedisEnterpriseCluster
    status: { state: Running, specStatus: Valid }

- healthy:
    apiVersion: app.redislabs.com/v1alpha1
    kind: RedisEnterpriseRemoteCluster
    status: { status: Active, specStatus: Valid, observedGeneration: 2 }
