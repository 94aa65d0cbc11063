project: Argo CD
rules:
  - kinds: Application.argoproj.io
    evidence:
      level: run
      repository: argoproj/argo-cd
      path: controller/appcontroller.go
    stamps:
      - noRequest: argocd.argoproj.io/refresh
      - named: comparedToSpec
      - named: comparedSinceSync
      - when: { has: spec.sourceHydrator }
        then:
          - noRequest: argocd.argoproj.io/hydrate
          - named: hydratedSpec
    checks:
      - named: noError
      - fieldNot: status.operationState.phase
        in: [Running, Terminating]
      - named: noSyncRequested
      - named: lastSyncWorked
      - when: { has: spec.sourceHydrator }
        then:
          - field: status.sourceHydrator.currentOperation.phase
            in: Hydrated
      - field: status.health.status
        in: Healthy
      - field: status.sync.status
        in: Synced
      - named: namespaceSynced
    waives:
      status.operationState.phase: A sync that failed is history once it is superseded, or if it was a dry run.

  # This says that its Applications were written. Their health in status.resources can lag for good.
  - kinds: ApplicationSet.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-cd
      path: applicationset/controllers/applicationset_controller.go
    checks:
      - noRequest: argocd.argoproj.io/application-set-refresh
      - isNot: [ErrorOccurred, RolloutProgressing]
      - is: ResourcesUpToDate

  - kinds: AppProject.argoproj.io
    evidence:
      level: docs
      repository: argoproj/argo-cd
      path: pkg/apis/application/v1alpha1
    checks: []

  - kinds: ArgoCD.argoproj.io
    evidence:
      level: docs
      repository: argoproj-labs/argocd-operator
      path: api/v1beta1/argocd_types.go
    checks:
      - isIfPresent: Reconciled
      - field: status.phase
        in: Available
      # A component that is turned off is Unknown.
      - fieldNot: status.applicationController
        in: [Pending, Failed]
      - fieldNot: status.applicationSetController
        in: [Pending, Failed]
      - fieldNot: status.notificationsController
        in: [Pending, Failed]
      - fieldNot: status.redis
        in: [Pending, Failed]
      - fieldNot: status.repo
        in: [Pending, Failed]
      - fieldNot: status.server
        in: [Pending, Failed]
      - fieldNot: status.sso
        in: [Pending, Failed]
    waives:
      status.sso: A component that is turned off is Unknown.
      status.server: A component that is turned off is Unknown.
      status.repo: A component that is turned off is Unknown.
      status.redis: A component that is turned off is Unknown.
      status.notificationsController: A component that is turned off is Unknown.
      status.applicationSetController: A component that is turned off is Unknown.
      status.applicationController: A component that is turned off is Unknown.

  - kinds: ArgoCDExport.argoproj.io
    evidence:
      level: docs
      repository: argoproj-labs/argocd-operator
      path: api/v1alpha1/argocdexport_types.go
    checks:
      - field: status.phase
        in: Completed

  - kinds: NotificationsConfiguration.argoproj.io
    evidence:
      level: docs
      repository: argoproj-labs/argocd-operator
      path: api/v1alpha1
    checks: []

  # Ready stays True when only some images could not be checked.
  - kinds: ImageUpdater.argocd-image-updater.argoproj.io
    evidence:
      level: docs
      repository: argoproj-labs/argocd-image-updater
      path: internal/controller/status.go
    checks:
      - is: Ready
      - isNot: Error
