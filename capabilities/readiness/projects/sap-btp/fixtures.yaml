- healthy:
    apiVersion: services.cloud.sap.com/v1
    kind: ServiceInstance
    metadata: { name: auth, generation: 2 }
    spec: { servicePlanName: application }
    status:
      conditions:
        - { type: Succeeded, status: "True", reason: Created, observedGeneration: 2 }
        - { type: Ready, status: "True", reason: Provisioned, observedGeneration: 2 }
  stale:
    - why: it is not shared yet
      with: { spec.shared: true }
      says: Shared
    - why: it is still shared
      with:
        {
          spec.shared: false,
          status.conditions: [Succeeded=True, Ready=True, Shared=True:UnShareFailed],
        }
      says: Shared
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
  broken:
    - why: an update failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Succeeded, status: "False", reason: UpdateFailed },
                  { type: Ready, status: "True" },
                ],
            },
        }
      says: UpdateFailed
    - why: sharing failed
      with:
        {
          spec: { shared: true },
          status:
            {
              conditions:
                [
                  { type: Succeeded, status: "True" },
                  { type: Ready, status: "True" },
                  { type: Shared, status: "False", reason: ShareFailed },
                ],
            },
        }
      says: ShareFailed
  alsoHealthy:
    - why: it is shared
      with:
        {
          spec.shared: true,
          status.conditions: [Succeeded=True@2, Ready=True@2, Shared=True:ShareSucceeded],
        }
    - why: it is no longer shared
      with:
        {
          spec.shared: false,
          status.conditions: [Succeeded=True@2, Ready=True@2, Shared=False:UnShareSucceeded],
        }
