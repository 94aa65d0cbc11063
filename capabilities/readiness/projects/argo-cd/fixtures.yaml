- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: { name: shop, generation: 41 }
    spec:
      source: &source
        repoURL: https://git.example.com/shop
        path: chart
        targetRevision: main
        helm: { parameters: [{ name: tag, value: "1" }], valuesObject: { cache: { size: 1 } } }
      destination: &destination { server: https://kubernetes.default.svc, namespace: shop }
    status:
      controllerNamespace: argocd
      reconciledAt: "2026-03-01T10:00:05Z"
      health: { status: Healthy }
      sync:
        {
          status: Synced,
          revision: aaa,
          comparedTo: { source: *source, destination: *destination },
        }
      operationState:
        phase: Succeeded
        finishedAt: "2026-03-01T10:00:05Z"
        syncResult: { revision: aaa, source: *source }
  stale:
    - why: a Helm parameter was edited
      with: { spec: { source: { helm: { parameters: [{ name: tag, value: "2" }] } } } }
      says: spec.source.helm.parameters[0].value has changed
    - why: a Helm value was set to false
      with: { spec: { source: { helm: { valuesObject: { cache: { enabled: false } } } } } }
      says: valuesObject.cache.enabled has changed
    - {
        why: its Helm options were removed,
        with: { spec: { source: { helm: null } } },
        says: spec.source.helm,
      }
    - {
        why: it has several sources now,
        with: { spec: { sources: [*source, *source] } },
        says: spec.sources,
      }
    - {
        why: it moved namespace,
        with: { spec: { destination: { namespace: new } } },
        says: destination.namespace,
      }
    - {
        why: it moved cluster,
        with: { spec: { destination: { server: null, name: eu } } },
        says: destination.name,
      }
    - {
        why: it ignores more,
        with: { spec: { ignoreDifferences: [{ kind: Secret }] } },
        says: ignoreDifferences,
      }
    - why: a refresh is requested
      with: { metadata: { annotations: { argocd.argoproj.io/refresh: normal } } }
      says: refresh has not been handled
    - { why: a sync is requested, with: { operation: { sync: {} } }, says: a sync is requested }
    - why: a sync to a new commit ended in the second of the last comparison
      with: { status: { operationState: { syncResult: { revision: bbb } } } }
      says: since the last sync, to bbb
    - why: a sync ended after the last comparison
      with: { status: { operationState: { finishedAt: "2026-03-01T10:00:06Z" } } }
      says: since the last sync
    - why: its namespace labels were edited
      with:
        spec: { syncPolicy: { managedNamespaceMetadata: { labels: { team: b } } } }
        status:
          { operationState: { syncResult: { managedNamespaceMetadata: { labels: { team: a } } } } }
      says: labels.team has changed
  broken:
    - { why: it is degraded, with: { status: { health: { status: Degraded } } }, says: Degraded }
    - { why: it has drifted, with: { status: { sync: { status: OutOfSync } } }, says: OutOfSync }
    - why: a sync is running
      with: { operation: { sync: {} }, status: { operationState: { phase: Running } } }
      says: phase is Running
    - why: the sync of this commit failed
      with: { status: { operationState: { phase: Failed, message: a task failed } } }
      says: a task failed
    - why: a PostSync hook failed, and the commits since then changed nothing
      with:
        status:
          reconciledAt: "2026-03-02T00:00:00Z"
          sync: { revision: bbb }
          operationState:
            phase: Failed
            syncResult: { resources: [{ kind: Job, hookType: PostSync, hookPhase: Failed }] }
      says: the last sync failed
    - why: its new spec was refused, so that it is never compared
      with:
        spec: { destination: { namespace: kube-system } }
        status:
          sync: { status: Unknown }
          conditions: [{ type: InvalidSpecError, message: not permitted }]
      says: "InvalidSpecError: not permitted"
  alsoHealthy:
    - why: its spec has empty values, which Argo CD leaves out
      with:
        spec:
          sources: []
          ignoreDifferences: []
          destination: { name: "" }
          source:
            chart: ""
            directory: { recurse: false, jsonnet: {} }
            helm:
              valueFiles: []
              parameters: [{ name: tag, value: "1", forceString: false }]
              valuesObject: { limits: null }
    - why: the server was inferred from a name
      with:
        spec: { destination: { server: null, name: in-cluster } }
        status: { sync: { comparedTo: { destination: { name: in-cluster } } } }
    - why: an old release does not record ignoreDifferences
      with:
        { spec: { ignoreDifferences: [{ kind: Secret }] }, status: { controllerNamespace: null } }
    - why: a list of sources overrides the single one
      with:
        spec: { source: { path: unused }, sources: [*source] }
        status: { sync: { comparedTo: { source: null, sources: [*source] } } }
    - why: a later commit changed no manifest
      with: { status: { reconciledAt: "2026-03-02T00:00:00Z", sync: { revision: bbb } } }
    - why: a commit that failed to sync was reverted
      with:
        status:
          {
            reconciledAt: "2026-03-02T00:00:00Z",
            sync: { revision: ccc },
            operationState: { phase: Failed },
          }
    - why: an edit that failed to sync was reverted
      with: { status: { operationState: { phase: Failed, syncResult: { source: { path: bad } } } } }
    - why: only a dry run failed
      with:
        status:
          operationState:
            {
              phase: Failed,
              finishedAt: "2026-03-02T00:00:00Z",
              operation: { sync: { dryRun: true } },
            }
    - {
        why: it has a warning,
        with: { status: { conditions: [{ type: OrphanedResourceWarning }] } },
      }

- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: { name: hydrated }
    spec:
      sourceHydrator: &hydrator
        drySource: { repoURL: https://git.example.com/shop, path: base, targetRevision: main }
        syncSource: { targetBranch: live, path: shop }
    status:
      reconciledAt: "2026-03-01T10:00:05Z"
      health: { status: Healthy }
      sync:
        status: Synced
        revision: aaa
        comparedTo:
          { source: { repoURL: https://git.example.com/shop, path: shop, targetRevision: live } }
      sourceHydrator:
        currentOperation:
          {
            phase: Hydrated,
            hydratedSHA: aaa,
            finishedAt: "2026-03-01T10:00:00Z",
            sourceHydrator: *hydrator,
          }
  stale:
    - {
        why: its dry source was edited,
        with: { spec: { sourceHydrator: { drySource: { path: new } } } },
        says: drySource.path,
      }
    - why: its branch was edited
      with: { spec: { sourceHydrator: { syncSource: { targetBranch: next } } } }
      says: spec.sourceHydrator has changed
    - why: a commit was just hydrated
      with:
        {
          status:
            {
              sourceHydrator:
                { currentOperation: { hydratedSHA: bbb, finishedAt: "2026-03-01T10:01:00Z" } },
            },
        }
      says: hydrated commit bbb
  broken:
    - {
        why: hydration failed,
        with: { status: { sourceHydrator: { currentOperation: { phase: Failed } } } },
        says: phase is Failed,
      }

- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: ApplicationSet
    metadata: { name: shop, generation: 2 }
    status:
      {
        conditions:
          [{ type: ErrorOccurred, status: "False" }, { type: ResourcesUpToDate, status: "True" }],
      }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "no ResourcesUpToDate"
    - why: a refresh is requested
      with: { metadata: { annotations: { argocd.argoproj.io/application-set-refresh: "true" } } }
      says: "not been handled"
  broken:
    - why: a generator fails
      with: { status: { conditions: [{ type: ErrorOccurred, status: "True" }] } }
      says: "ErrorOccurred"
    - why: its rollout steps are invalid
      with: { status.conditions: [ResourcesUpToDate=True, InvalidRolloutConfig=True] }
      says: "InvalidRolloutConfig"

- healthy:
    apiVersion: argoproj.io/v1beta1
    kind: ArgoCD
    metadata: { name: shop, generation: 2 }
    status: { phase: Available, server: Running, sso: Unknown }
  broken:
    - why: a component is down
      with: { status: { sso: Failed } }
      says: "sso is Failed"
  alsoHealthy:
    - why: a component has an empty state
      with: { status.notificationsController: "" }

- healthy:
    apiVersion: argocd-image-updater.argoproj.io/v1alpha1
    kind: ImageUpdater
    metadata: { name: shop, generation: 2 }
    status:
      {
        observedGeneration: 2,
        conditions: [{ type: Ready, status: "True" }, { type: Error, status: "False" }],
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: some images could not be checked
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Error, status: "True", reason: PartialErrors },
                ],
            },
        }
      says: "PartialErrors"

- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: AppProject
    metadata: { name: shop, generation: 2 }
    spec: { sourceRepos: ["*"] }

- healthy:
    apiVersion: argoproj.io/v1alpha1
    kind: ArgoCDExport
    status: { phase: Completed }
