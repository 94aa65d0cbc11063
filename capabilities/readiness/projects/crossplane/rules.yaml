project: Crossplane
rules:
  # Ready and Synced both stay True while an update runs in the background.
  - kinds: "**.crossplane.io"
    evidence:
      level: docs
      repository: crossplane/upjet
      path: pkg/resource/conditions.go
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: [Synced, LastAsyncOperation, AsyncOperation]
      - is: Ready

  # Most providers only count a configuration's users.
  - kinds: ProviderConfig,ClusterProviderConfig.**.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane-runtime
      path: pkg/reconciler/providerconfig
    checks:
      - isIfPresent: Ready
    waives:
      status: Its status is optional.

  - kinds: ProviderConfigUsage,ClusterProviderConfigUsage,StoreConfig.**.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane-runtime
      path: apis/common
    checks: []

  - kinds: "**.upbound.io"
    evidence:
      level: docs
      repository: crossplane/upjet
      path: pkg/resource/conditions.go
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: [Synced, LastAsyncOperation, AsyncOperation]
      - is: Ready

  - kinds: ProviderConfig,ClusterProviderConfig.**.upbound.io
    evidence:
      level: docs
      repository: crossplane/crossplane-runtime
      path: pkg/reconciler/providerconfig
    checks:
      - isIfPresent: Ready
    waives:
      status: Its status is optional.

  - kinds: ProviderConfigUsage,ClusterProviderConfigUsage,StoreConfig.**.upbound.io
    evidence:
      level: docs
      repository: crossplane/crossplane-runtime
      path: apis/common
    checks: []

  - kinds: Provider,Configuration,Function.pkg.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane
      path: internal/controller/pkg/manager/reconciler.go
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - is: [Installed, Healthy]
      - sameIfSet: [status.currentIdentifier, spec.package]

  - kinds: ProviderRevision,FunctionRevision.pkg.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane
      path: apis/pkg/v1/conditions.go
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
      level: docs
      repository: crossplane/crossplane
      path: apis/pkg/v1/conditions.go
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
      level: docs
      repository: crossplane/crossplane
      path: apis/pkg/v1beta1/lock.go
    checks:
      - isIfPresent: Resolved
    waives:
      status: Its status is optional.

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
      level: docs
      repository: crossplane/crossplane
      path: internal/controller/apiextensions/revision
    checks:
      - isIfPresent: ValidPipeline
    waives:
      status: Its status is optional.

  - kinds: CompositeResourceDefinition.apiextensions.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane
      path: apis/apiextensions/v1alpha1/conditions.go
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
      level: docs
      repository: crossplane/crossplane
      path: apis/apiextensions/v1alpha1/conditions.go
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - is: Established

  - kinds: ManagedResourceActivationPolicy.apiextensions.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane
      path: apis/apiextensions/v1alpha1/conditions.go
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - is: Healthy

  # Succeeded is Unknown until the retries are used up.
  - kinds: Operation.ops.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane
      path: internal/controller/ops/operation/reconciler.go
    checks:
      - failsOn: Succeeded=False
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: Synced
      - is: Succeeded

  - kinds: CronOperation.ops.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane
      path: apis/ops/v1alpha1/conditions.go
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: Synced
      - is: Scheduling

  - kinds: WatchOperation.ops.crossplane.io
    evidence:
      level: docs
      repository: crossplane/crossplane
      path: apis/ops/v1alpha1/conditions.go
    checks:
      - pausedByAnnotation: crossplane.io/paused
        value: "true"
      - isIfPresent: Synced
      - is: Watching
