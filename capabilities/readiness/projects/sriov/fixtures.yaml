- healthy:
    apiVersion: sriovnetwork.openshift.io/v1
    kind: SriovNetwork
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { resourceName: fast }
  broken:
    - why: its attachment was not made
      with: { status.conditions: [Ready=False@2] }
      says: Ready=False

- healthy:
    apiVersion: sriovnetwork.openshift.io/v1
    kind: SriovNetworkNodeState
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: {}
    status:
      syncStatus: Succeeded
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: not set
  broken:
    - why: the sync failed
      with: { status: { syncStatus: Failed, lastSyncError: no such device } }
      says: no such device
