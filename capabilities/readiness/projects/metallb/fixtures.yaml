- healthy:
    apiVersion: metallb.io/v1beta1
    kind: IPAddressPool
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { addresses: ["192.0.2.0/28"] }
  alsoHealthy:
    - why: its addresses are counted
      with: { status: { assignedIPv4: 1, availableIPv4: 15 } }

- healthy:
    apiVersion: metallb.io/v1beta1
    kind: MetalLB
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: {}
    status:
      conditions: [{ type: Available, status: "True" }]
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Available condition
  broken:
    - why: the controller reports a fault
      with:
        { status: { conditions: [{ type: Available, status: "False", reason: InternalError }] } }
      says: InternalError

- healthy:
    apiVersion: metallb.io/v1beta1
    kind: ConfigurationState
    status: { result: Valid, conditions: [poolReconcilerValid=True] }
  broken:
    - why: a reconciler failed for another cause
      with: { status.conditions: [poolReconcilerValid=False] }
      says: poolReconcilerValid
