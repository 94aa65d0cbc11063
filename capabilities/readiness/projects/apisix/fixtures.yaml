- healthy:
    apiVersion: apisix.apache.org/v2
    kind: ApisixRoute
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { http: [{ name: shop }] }
    status:
      conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Accepted condition
  broken:
    - why: the controller reports a fault
      with:
        {
          status:
            {
              conditions:
                [{ type: Accepted, status: "False", reason: SyncFailed, observedGeneration: 2 }],
            },
        }
      says: SyncFailed
  alsoHealthy:
    - why: version 1 synced it
      with:
        {
          status:
            { conditions: [{ type: ResourcesAvailable, status: "True", observedGeneration: 2 }] },
        }
    - why: version 1's condition is left over
      with:
        {
          status:
            {
              conditions:
                [
                  { type: ResourcesAvailable, status: "False", observedGeneration: 1 },
                  { type: Accepted, status: "True", observedGeneration: 2 },
                ],
            },
        }

- healthy:
    apiVersion: apisix.apache.org/v1alpha1
    kind: Consumer
    status: { conditions: [Available=True:ResourceSynced@2] }
  broken:
    - why: it could not be synced
      with: { status.conditions: [Available=False:ResourceSyncAbort@2] }
      says: ResourceSyncAbort

- healthy:
    apiVersion: apisix.apache.org/v1alpha1
    kind: BackendTrafficPolicy
    status:
      {
        ancestors:
          [
            {
              ancestorRef: { name: edge },
              conditions:
                [{ type: Accepted, status: "True", reason: Accepted, observedGeneration: 2 }],
            },
          ],
      }
  broken:
    - why: another policy has its target
      with:
        {
          status.ancestors:
            [
              {
                ancestorRef: { name: edge },
                conditions:
                  [{ type: Accepted, status: "False", reason: Conflicted, observedGeneration: 2 }],
              },
            ],
        }
      says: Conflicted
