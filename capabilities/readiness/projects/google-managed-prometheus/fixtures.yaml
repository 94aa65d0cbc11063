- healthy:
    apiVersion: monitoring.googleapis.com/v1
    kind: PodMonitoring
    metadata: { name: shop, generation: 2 }
    spec: { endpoints: [{ port: metrics }] }
    status:
      observedGeneration: 2
      conditions:
        - { type: ConfigurationCreateSuccess, status: "True" }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it is invalid
      with:
        {
          status:
            {
              conditions:
                [{ type: ConfigurationCreateSuccess, status: "False", reason: ScrapeConfigError }],
            },
        }
      says: ScrapeConfigError
