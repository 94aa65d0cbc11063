- healthy:
    apiVersion: resources.azure.com/v1api20200601
    kind: ResourceGroup
    metadata: { name: shop, generation: 2 }
    spec: { location: westeurope }
    status:
      conditions:
        - { type: Ready, status: "True", reason: Succeeded, observedGeneration: 2 }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - why: the error is about an earlier spec
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: Ready,
                    status: "False",
                    severity: Error,
                    reason: BadLocation,
                    observedGeneration: 1,
                  },
                ],
            },
        }
      says: out of date
  broken:
    - why: it is retried
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: Ready,
                    status: "False",
                    severity: Warning,
                    reason: BadLocation,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: BadLocation
    - why: the operator gave up
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: Ready,
                    status: "False",
                    severity: Error,
                    reason: BadLocation,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      state: Failed
      says: BadLocation

- healthy:
    apiVersion: sql.azure.com/v1api20211101
    kind: ServersAuditingSetting
    spec: { state: Disabled }
    status: { state: Disabled, conditions: [Ready=True:Succeeded@2] }

- healthy:
    apiVersion: azure.microsoft.com/v1alpha1
    kind: ResourceGroup
    status: { provisioned: true }
