project: Crossplane
rules:
  # Ready and Synced both stay True while an update runs in the background.
  - kinds: "**.crossplane.io"
    evidence:
      level: controller
      repository: crossplane/crossplane-runtime
      path: pkg/reconciler/managed/reconciler.go
      commit: "4e7ed235565d"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: [Synced, LastAsyncOperation, AsyncOperation]
      - is: Ready

  # Most providers only count a configuration's users.
  - kinds: ProviderConfig,ClusterProviderConfig.**.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane-runtime
      path: pkg/reconciler/providerconfig/reconciler.go
      commit: "4e7ed235565d"
    checks:
      - isIfPresent: Ready
    waives:
      status: Its controller writes only a count of users, and leaves out zero.
      generation: Its status records no generation.

  - kinds: ProviderConfigUsage,ClusterProviderConfigUsage,StoreConfig.**.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane-runtime
      path: apis/common
    checks: []

  - kinds: "**.upbound.io"
    evidence:
      level: controller
      repository: crossplane/upjet
      path: pkg/controller/external.go
      commit: "dbfccb48a1c4"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: [Synced, LastAsyncOperation, AsyncOperation]
      - is: Ready

  - kinds: ProviderConfig,ClusterProviderConfig.**.upbound.io
    evidence:
      level: controller
      repository: crossplane/crossplane-runtime
      path: pkg/reconciler/providerconfig/reconciler.go
      commit: "4e7ed235565d"
    checks:
      - isIfPresent: Ready
    waives:
      status: Its controller writes only a count of users, and leaves out zero.
      generation: Its status records no generation.

  - kinds: ProviderConfigUsage,ClusterProviderConfigUsage,StoreConfig.**.upbound.io
    evidence:
      level: docs
      repository: crossplane/crossplane-runtime
      path: apis/common
    checks: []

  - kinds: Provider,Configuration,Function.pkg.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/pkg/manager/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - is: [Installed, Healthy]
      - sameIfSet: [status.currentIdentifier, spec.package]

  - kinds: ProviderRevision,FunctionRevision.pkg.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/pkg/runtime/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      # Version 2 split a revision's Healthy condition into RevisionHealthy and RuntimeHealthy.
      - when: { publishes: RevisionHealthy }
        then:
          - is: RevisionHealthy
          - when: { has: spec.desiredState, in: Inactive }
            else:
              - is: RuntimeHealthy
        else:
          - is: Healthy

  - kinds: ConfigurationRevision.pkg.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/pkg/revision/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - when: { publishes: RevisionHealthy }
        then:
          - is: RevisionHealthy
        else:
          - is: Healthy

  - kinds: Lock.pkg.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/pkg/resolver/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - isIfPresent: Resolved
    waives:
      status: Older releases write none, and an empty Lock has nothing to resolve.

  - kinds: DeploymentRuntimeConfig,ControllerConfig,ImageConfig.pkg.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane
      path: cluster/crds
    checks: []

  - kinds: Composition,EnvironmentConfig.apiextensions.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane
      path: cluster/crds
    checks: []

  - kinds: CompositionRevision.apiextensions.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/apiextensions/revision/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - isIfPresent: ValidPipeline
    waives:
      status: Version 1 does not report on it.

  - kinds: CompositeResourceDefinition.apiextensions.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/apiextensions/definition/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - is: Established
      - when: { has: spec.claimNames }
        then:
          - is: Offered

  # An inactive definition has no CRD, so nothing of its kind can be created yet.
  - kinds: ManagedResourceDefinition.apiextensions.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/apiextensions/managed/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - is: Established

  - kinds: ManagedResourceActivationPolicy.apiextensions.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/apiextensions/activationpolicy/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - is: Healthy

  # Succeeded is Unknown until the retries are used up.
  - kinds: Operation.ops.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/ops/operation/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - failsOn: Succeeded=False
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: Synced
      - is: Succeeded

  - kinds: CronOperation.ops.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/ops/cronoperation/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: Synced
      - is: Scheduling

  - kinds: WatchOperation.ops.crossplane.io
    evidence:
      level: controller
      repository: crossplane/crossplane
      path: internal/controller/ops/watchoperation/reconciler.go
      commit: "2d040d2daf4e"
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: Synced
      - is: Watching
