- healthy:
    apiVersion: nmstate.io/v1
    kind: NodeNetworkConfigurationPolicy
    metadata: { name: shop, generation: 2 }
    spec: { desiredState: {} }
    status:
      conditions: [{ type: Available, status: "True" }, { type: Degraded, status: "False" }]
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Available
  broken:
    - why: a node failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "False" },
                  { type: Degraded, status: "True", reason: FailedToConfigure },
                ],
            },
        }
      says: FailedToConfigure
    - why: it matches no node
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "False" },
                  { type: Ignored, status: "True", reason: NoMatchingNode },
                ],
            },
        }
      says: NoMatchingNode

- healthy:
    apiVersion: nmstate.io/v1beta1
    kind: NodeNetworkConfigurationEnactment
    status:
      {
        conditions:
          [
            Available=True:SuccessfullyConfigured,
            Failing=False,
            Progressing=False,
            Pending=False,
            Aborted=False,
          ],
      }

- healthy:
    apiVersion: nmstate.io/v1
    kind: NMState
    status: { conditions: [Available=True:SuccessfullyDeployed, Progressing=False, Degraded=False] }
  broken:
    - why: it is deploying
      with: { status.conditions: [Available=False:Deploying, Progressing=True:Deploying] }
      says: Deploying

- healthy:
    apiVersion: nmstate.io/v1beta1
    kind: NodeNetworkState
    status: { lastSuccessfulUpdateTime: "2025-03-01T10:00:00Z" }
