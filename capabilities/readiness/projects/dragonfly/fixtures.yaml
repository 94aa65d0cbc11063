- healthy:
    apiVersion: dragonflydb.io/v1alpha1
    kind: Dragonfly
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 2 }
    status:
      phase: Ready
  stale:
    - why: it has no status yet
      with: { status: null }
      says: is not set
  broken:
    - why: it is rolling
      with: { status: { phase: ready, isRollingUpdate: true } }
      says: isRollingUpdate
