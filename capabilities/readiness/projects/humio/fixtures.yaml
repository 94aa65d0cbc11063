- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioCluster
    metadata: { name: logs, generation: 2 }
    spec: { nodeCount: 3 }
    status:
      state: Running
      observedGeneration: "2"
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a pool is upgrading
      with: { status: { nodePoolStatus: [{ name: ingest, state: Upgrading }] } }
      says: Upgrading
    - why: the last pass stopped early
      with: { status.message: waiting for pods }
      says: waiting for pods

- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioExternalCluster
    metadata: { name: cloud, generation: 2 }
    spec: { url: "https://example.com" }
    status:
      state: Ready

- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioParser
    metadata: { name: shop, generation: 2 }
    spec: { name: shop }
    status:
      state: Exists
  broken:
    - why: it is invalid
      with: { status: { state: ConfigError } }
      says: ConfigError

- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioPdfRenderService
    status: { state: Running, observedGeneration: 2, conditions: [Available=True, Degraded=False] }
  alsoHealthy:
    - why: it is scaled down
      with:
        {
          status:
            {
              state: ScaledDown,
              conditions: [Available=False:DeploymentUnavailable, ScaledDown=True],
            },
        }
  broken:
    - why: it is rolling out
      with: { status.state: Configuring }
      says: Configuring

- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioPackage
    status: { state: Installed }
  broken:
    - why: a target refused it
      with: { status.state: PartialInstall }
      says: PartialInstall

- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioPackageRegistry
    status: { state: Active }

- healthy:
    apiVersion: core.humio.com/v1alpha1
    kind: HumioTelemetry
    status: { state: Enabled }
