- healthy:
    apiVersion: piraeus.io/v1
    kind: LinstorCluster
    metadata: { name: main, generation: 2 }
    spec: {}
    status:
      conditions:
        - { type: Applied, status: "True", observedGeneration: 2 }
        - { type: Available, status: "True", observedGeneration: 2 }
        - { type: Configured, status: "True", observedGeneration: 2 }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
  broken:
    - why: its controller is down
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Applied, status: "True" },
                  { type: Available, status: "False", reason: Error },
                  { type: Configured, status: Unknown },
                ],
            },
        }
      says: Available=False

- healthy:
    apiVersion: piraeus.io/v1
    kind: LinstorSatelliteConfiguration
    status: { conditions: [Applied=True@2] }

- healthy:
    apiVersion: piraeus.io/v1
    kind: LinstorNodeConnection
    status: { conditions: [Configured=True@2] }
