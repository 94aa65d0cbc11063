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
  broken:
    - why: it missed its objectives
      with: { status.pass: null }
      state: Failed
      says: Completed

- healthy:
    apiVersion: metrics.keptn.sh/v1
    kind: KeptnMetric
    status:
      value: "4"
  alsoHealthy:
    - why: it stores results, and the latest is good
      with:
        spec.range: { storedResults: 3 }
        status: { value: null, intervalResults: [{ errMsg: timeout }, { value: "4" }] }
  broken:
    - why: it stores results, and the latest is an error
      with:
        spec.range: { storedResults: 3 }
        status.intervalResults: [{ value: "4" }, { errMsg: timeout }]
      says: latest query failed
