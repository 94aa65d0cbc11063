- healthy:
    apiVersion: core.gardener.cloud/v1beta1
    kind: Shoot
    metadata: { name: edge, generation: 2 }
    spec: { region: eu-west-1 }
    status:
      observedGeneration: 2
      lastOperation: { state: Succeeded }
      conditions:
        - { type: APIServerAvailable, status: "True" }
        - { type: ControlPlaneHealthy, status: "True" }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - why: a retry is requested
      with:
        {
          metadata: { annotations: { gardener.cloud/operation: retry } },
          status: { lastOperation: { state: Failed } },
        }
      says: not been handled
  broken:
    - why: an error is retried
      with: { status: { lastOperation: { state: Error, description: rate limited } } }
      says: rate limited
    - why: it gave up
      with: { status: { lastOperation: { state: Failed, description: over quota } } }
      state: Failed
      says: over quota
    - { why: it hibernates, with: { status: { hibernated: true } }, says: paused }

- healthy:
    apiVersion: core.gardener.cloud/v1beta1
    kind: BackupBucket
    status:
      observedGeneration: 2
      lastOperation:
        type: Reconcile
        state: Succeeded

- healthy:
    apiVersion: extensions.gardener.cloud/v1alpha1
    kind: Worker
    status:
      observedGeneration: 2
      lastOperation:
        type: Reconcile
        state: Succeeded
      conditions:
        - EveryNodeReady=True
  broken:
    - why: it was moved away
      with: { status.lastOperation.type: Migrate }
      says: Migrate
    - why: it has an error
      with: { status.lastError: { description: over quota } }
      says: over quota

- healthy:
    apiVersion: core.gardener.cloud/v1beta1
    kind: Seed
    status:
      observedGeneration: 2
      lastOperation:
        type: Reconcile
        state: Succeeded
      conditions:
        - GardenletReady=True
        - SeedSystemComponentsHealthy=True
        - ExtensionsReady=True

- healthy:
    apiVersion: operator.gardener.cloud/v1alpha1
    kind: Garden
    status:
      observedGeneration: 2
      lastOperation:
        type: Reconcile
        state: Succeeded
      conditions:
        - RuntimeComponentsHealthy=True
        - VirtualComponentsHealthy=True
        - VirtualGardenAPIServerAvailable=True

- healthy:
    apiVersion: core.gardener.cloud/v1beta1
    kind: Project
    status:
      observedGeneration: 2
      phase: Ready

- healthy:
    apiVersion: core.gardener.cloud/v1beta1
    kind: ControllerInstallation
    status:
      conditions:
        - Valid=True
        - Installed=True
        - Healthy=True
        - Progressing=False
        - Required=False

- healthy:
    apiVersion: resources.gardener.cloud/v1alpha1
    kind: ManagedResource
    status:
      observedGeneration: 2
      conditions:
        - ResourcesApplied=True:ApplySucceeded
        - ResourcesHealthy=True
        - ResourcesProgressing=False
  broken:
    - why: it is ignored
      with:
        { status.conditions: [ResourcesApplied=True:ManagedResourceIgnored, ResourcesHealthy=True] }
      says: ManagedResourceIgnored

- healthy:
    apiVersion: dns.gardener.cloud/v1alpha1
    kind: DNSEntry
    status:
      observedGeneration: 2
      state: Ready

- healthy:
    apiVersion: cert.gardener.cloud/v1alpha1
    kind: Certificate
    status:
      observedGeneration: 2
      state: Ready
