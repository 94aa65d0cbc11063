- healthy:
    apiVersion: cluster.redpanda.com/v1alpha2
    kind: Redpanda
    metadata: { name: shop, generation: 2 }
    spec: { clusterSpec: {} }
    status:
      observedGeneration: 2
      conditions:
        [
          { type: Ready, status: "True" },
          { type: Healthy, status: "True" },
          { type: LicenseValid, status: "False" },
          { type: Stable, status: "True" },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it serves but is unhealthy
      with:
        {
          status:
            { conditions: [{ type: Ready, status: "True" }, { type: Healthy, status: "False" }] },
        }
      says: Healthy=False
