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

- healthy:
    apiVersion: lifecycle.keptn.sh/v1
    kind: KeptnEvaluation
    status:
      overallStatus: Succeeded

- healthy:
    apiVersion: metrics.keptn.sh/v1
    kind: Analysis
    status:
      state: Completed
      pass: true

- healthy:
    apiVersion: metrics.keptn.sh/v1
    kind: KeptnMetric
    status:
      value: "4"
