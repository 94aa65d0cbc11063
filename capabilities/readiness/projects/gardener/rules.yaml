project: Gardener
shared:
  - &succeeded
    explained: status.lastOperation.description
    checks:
      - field: status.lastOperation.state
        in: Succeeded
      # After a Migrate that succeeded, nothing runs until the Restore.
      - fieldIfSet: status.lastOperation.type
        in: [Create, Reconcile, Restore]
rules:
  - kinds: Shoot.core.gardener.cloud
    evidence:
      level: controller
      repository: gardener/gardener
      path: pkg/gardenlet/controller/shoot/shoot/reconciler.go
      commit: "b312835d1784"
    checks:
      - noRequest: gardener.cloud/operation
        in: [reconcile, retry]
      # An operation in state Error is retried; one in state Failed is not.
      - explained: status.lastOperation.description
        checks:
          - failsAt: status.lastOperation.state
            in: Failed
      - pausedBy: status.hibernated
        in: true
      - *succeeded
      - is: [APIServerAvailable, ControlPlaneHealthy]
      - isIfPresent:
          [
            EveryNodeReady,
            SystemComponentsHealthy,
            ObservabilityComponentsHealthy,
            BackupBucketsReady,
          ]

  - kinds: BackupBucket,BackupEntry.core.gardener.cloud
    evidence:
      level: controller
      repository: gardener/gardener
      path: pkg/gardenlet/controller/backupbucket/reconciler.go
      commit: "b312835d1784"
    checks:
      - noRequest: gardener.cloud/operation
        in: [reconcile, retry]
      - *succeeded
      - fieldNot: status.lastError.description

  - kinds: "*.extensions.gardener.cloud"
    evidence:
      level: controller
      repository: gardener/gardener
      path: extensions/pkg/controller/status.go
      commit: "b312835d1784"
    checks:
      - noRequest: gardener.cloud/operation
        in: [reconcile, retry]
      - *succeeded
      - heldBy: ControlPlaneHealthy=False
      - heldBy: SystemComponentsHealthy=False
      - heldBy: EveryNodeReady=False
      - fieldNot: status.lastError.description

  - kinds: Seed.core.gardener.cloud
    evidence:
      level: controller
      repository: gardener/gardener
      path: pkg/gardenlet/controller/seed/seed/reconciler.go
      commit: "b312835d1784"
    checks:
      - when: { has: status.lastOperation.state }
        then:
          - *succeeded
      - is: GardenletReady
      - isIfPresent: [SeedSystemComponentsHealthy, ExtensionsReady, BackupBucketsReady]

  - kinds: Garden.operator.gardener.cloud
    evidence:
      level: controller
      repository: gardener/gardener
      path: pkg/operator/controller/garden/garden/reconciler.go
      commit: "b312835d1784"
    checks:
      - noRequest: gardener.cloud/operation
        in: [reconcile, retry]
      - *succeeded
      - is: [RuntimeComponentsHealthy, VirtualComponentsHealthy]
      - isIfPresent: [VirtualGardenAPIServerAvailable, ObservabilityComponentsHealthy]

  - kinds: Project.core.gardener.cloud
    evidence:
      level: controller
      repository: gardener/gardener
      path: pkg/controllermanager/controller/project/project/reconciler.go
      commit: "b312835d1784"
    checks:
      - field: status.phase
        in: Ready

  - kinds: ControllerInstallation.core.gardener.cloud
    evidence:
      level: controller
      repository: gardener/gardener
      path: pkg/gardenlet/controller/controllerinstallation/care/reconciler.go
      commit: "b312835d1784"
    checks:
      - is: [Valid, Installed, Healthy]
      - isNot: Progressing
    waives:
      generation: Its status records no generation.

  - kinds: ManagedResource.resources.gardener.cloud
    evidence:
      level: controller
      repository: gardener/gardener
      path: pkg/resourcemanager/controller
      commit: "b312835d1784"
    checks:
      # One that is marked to be ignored has both True, though nothing was applied.
      - is: ResourcesApplied
        reasons: ApplySucceeded
      - is: ResourcesHealthy
      - isNot: ResourcesProgressing

  - kinds: CloudProfile,SecretBinding,Quota,ControllerRegistration,ControllerDeployment,ExposureClass.core.gardener.cloud
    evidence:
      level: docs
      repository: gardener/gardener
      path: pkg/apis
    checks: []

  - kinds: CredentialsBinding.security.gardener.cloud
    evidence:
      level: docs
      repository: gardener/gardener
      path: pkg/apis
    checks: []

  - kinds: Cluster.extensions.gardener.cloud
    evidence:
      level: docs
      repository: gardener/gardener
      path: pkg/apis
    checks: []

  - kinds: DNSEntry,DNSProvider.dns.gardener.cloud
    evidence:
      level: docs
      repository: gardener/external-dns-management
      path: pkg/apis/dns/v1alpha1
    checks:
      - field: status.state
        in: Ready

  - kinds: Certificate,Issuer.cert.gardener.cloud
    evidence:
      level: docs
      repository: gardener/cert-management
      path: pkg/apis/cert/v1alpha1
    checks:
      - field: status.state
        in: Ready
