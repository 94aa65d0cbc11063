- healthy:
    apiVersion: cloudscheduler.cnrm.cloud.google.com/v1beta1
    kind: CloudSchedulerJob
    metadata: { name: report, generation: 2 }
    spec: { schedule: "0 6 * * *" }
    status:
      observedGeneration: 2
      conditions:
        - { type: Ready, status: "True", reason: UpToDate }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
  broken:
    - why: an update failed
      with: { status: { conditions: [{ type: Ready, status: "False", reason: UpdateFailed }] } }
      says: UpdateFailed
  alsoHealthy:
    - { why: the cloud job is meant to be paused, with: { spec: { paused: true } } }

- healthy:
    apiVersion: core.cnrm.cloud.google.com/v1beta1
    kind: ConfigConnector
    metadata: { name: main, generation: 2 }
    spec: { mode: cluster }
    status: { healthy: true, observedGeneration: 2 }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
  broken:
    - why: it is unhealthy
      with: { status: { healthy: false, errors: [no service account] } }
      says: no service account
    - { why: actuation is paused, with: { spec: { actuationMode: Paused } }, says: paused }
  alsoHealthy:
    - { why: its stamp is the default, with: { status: { observedGeneration: 0 } } }

- healthy:
    apiVersion: customize.core.cnrm.cloud.google.com/v1beta1
    kind: ControllerResource
    status: { healthy: true, observedGeneration: 2 }
