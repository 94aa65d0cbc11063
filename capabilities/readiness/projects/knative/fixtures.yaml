- healthy:
    apiVersion: serving.knative.dev/v1
    kind: Service
    metadata: { name: shop, generation: 2 }
    spec: { template: {} }
    status:
      observedGeneration: 2
      latestCreatedRevisionName: shop-2
      latestReadyRevisionName: shop-2
      conditions: [{ type: Ready, status: "True" }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: its new revision is not ready
      with: { status: { latestReadyRevisionName: shop-1 } }
      says: shop-1

- healthy:
    apiVersion: serving.knative.dev/v1
    kind: Revision
    metadata: { name: shop, generation: 2 }
    spec: { containerConcurrency: 0 }
    status:
      observedGeneration: 2
      conditions:
        [{ type: Ready, status: "True" }, { type: Active, status: "False", reason: NoTraffic }]

- healthy:
    apiVersion: sources.knative.dev/v1
    kind: PingSource
    metadata: { name: shop, generation: 2 }
    spec: { schedule: "0 * * * *" }
    status:
      observedGeneration: 2
      conditions: [{ type: Ready, status: "True" }]
  broken:
    - why: it has no sink
      with: { status: { conditions: [{ type: Ready, status: "False", reason: NotFound }] } }
      says: NotFound

- healthy:
    apiVersion: eventing.knative.dev/v1beta3
    kind: EventType
    status:
      { observedGeneration: 2, conditions: [Ready=True, ReferenceExists=True:ReferenceNotSet] }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
