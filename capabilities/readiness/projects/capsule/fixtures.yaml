- healthy:
    apiVersion: capsule.clastix.io/v1beta2
    kind: Tenant
    metadata: { name: shop, generation: 2 }
    spec: { owners: [{ kind: User, name: ana }] }
    status:
      state: Active
      size: 1
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: state is not set
  broken:
    - why: it is cordoned
      with: { spec: { cordoned: true } }
      says: paused
    - why: it cannot be applied
      with: { status: { conditions: [{ type: Ready, status: "False", reason: Failed }] } }
      says: "Ready=False"
