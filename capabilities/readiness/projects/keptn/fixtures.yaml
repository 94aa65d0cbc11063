- healthy:
    apiVersion: lifecycle.keptn.sh/v1
    kind: KeptnTask
    metadata: { name: shop, generation: 2 }
    status: { status: Succeeded }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "not set"
  broken:
    - why: it failed
      with: { status: { status: Failed } }
      state: Failed
      says: "Failed"

- healthy:
    apiVersion: lifecycle.keptn.sh/v1
    kind: KeptnApp
    metadata: { name: shop, generation: 2 }
    spec: { version: one }
    status: { currentVersion: one }
  stale:
    - why: it has a new version
      with: { spec: { version: two } }
      says: "is two"
