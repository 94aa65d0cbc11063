- healthy:
    apiVersion: capsule.clastix.io/v1beta2
    kind: Tenant
    metadata: { name: shop, generation: 2 }
    spec: { owners: [{ kind: User, name: ana }] }
    status:
      observedGeneration: 2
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

- healthy:
    apiVersion: capsule.clastix.io/v1beta2
    kind: ResourcePool
    status:
      observedGeneration: 2
      conditions:
        - Ready=True:Succeeded
        - Exhausted=False

- healthy:
    apiVersion: capsule.clastix.io/v1beta2
    kind: CapsuleConfiguration
    status:
      observedGeneration: 2
      conditions:
        - Ready=True:Succeeded
  alsoHealthy:
    - why: its release writes no status
      with: { status: null }
