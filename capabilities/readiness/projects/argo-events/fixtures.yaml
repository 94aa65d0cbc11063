- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: Sensor
    metadata: { name: shop, generation: 2 }
    status:
      {
        conditions:
          [
            { type: DependenciesProvided, status: "True" },
            { type: TriggersProvided, status: "True" },
            { type: Deployed, status: "True" },
          ],
      }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "condition yet"
  broken:
    - why: its bus is missing
      with:
        {
          status:
            {
              conditions:
                [
                  { type: DependenciesProvided, status: "True" },
                  { type: TriggersProvided, status: "True" },
                  { type: Deployed, status: "False", reason: EventBusNotFound },
                ],
            },
        }
      says: "EventBusNotFound"

- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: EventBus
    status: { conditions: [Configured=True, Deployed=True:Succeeded] }
  alsoHealthy:
    - why: it is run elsewhere
      with: { status.conditions: [Configured=True, Deployed=True:Skipped] }

- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: EventSource
    status: { conditions: [SourcesProvided=True, Deployed=True] }
