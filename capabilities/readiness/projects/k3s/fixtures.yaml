- healthy:
    apiVersion: upgrade.cattle.io/v1
    kind: Plan
    metadata: { name: shop, generation: 2 }
    spec: { version: v1.33.1+k3s1 }
    status:
      {
        latestVersion: v1.33.1-k3s1,
        conditions: [{ type: LatestResolved, status: "True" }, { type: Complete, status: "True" }],
      }
  stale:
    - why: it has a new version
      with: { spec: { version: v1.33.1+k3s2 } }
      says: "k3s2"
  broken:
    - why: a node is upgrading
      with: { status: { applying: [node-a] } }
      says: "node-a"

- healthy:
    apiVersion: helm.cattle.io/v1
    kind: HelmChartConfig
    metadata: { name: shop, generation: 2 }
    spec: { valuesContent: "replicas: 2" }
  broken:
    - why: it is a HelmChart, whose status has no outcome
      with:
        {
          kind: HelmChart,
          status:
            {
              jobName: helm-install-shop,
              conditions: [{ type: JobCreated, status: "True" }, { type: Failed, status: "False" }],
            },
        }
      says: "wait for the Job"
