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
      generation: Each write of its status moves its generation, so the stamps compare the spec instead.

  # This says that its Applications were written. Their health in status.resources can lag for good.
  - kinds: ApplicationSet.argoproj.io
    evidence:
      level: run
      repository: argoproj/argo-cd
      path: applicationset/controllers/applicationset_controller.go
      commit: "37ee0097cf851bc2dd7665fc081bbce61a7e836e"
    checks:
      - noRequest: argocd.argoproj.io/application-set-refresh
      - isNot: [ErrorOccurred, InvalidRolloutConfig, RolloutProgressing]
      - is: ResourcesUpToDate
    waives:
      generation: Its controller records no generation.

  - kinds: AppProject.argoproj.io
    evidence:
      level: controller
      repository: argoproj/argo-cd
      path: pkg/apis/application/v1alpha1/app_project_types.go
      commit: "37ee0097cf851bc2dd7665fc081bbce61a7e836e"
    checks: []

  - kinds: ArgoCD.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/argocd-operator
      path: controllers/argocd/status.go
      commit: "cf5d1c0236bf6419bf2e4f8fdc154a2c7b8d4d4c"
    checks:
      - isIfPresent: Reconciled
      - field: status.phase
        in: Available
      # A component that is turned off is Unknown.
      - fieldIfSet: status.applicationController
        in: [Running, Unknown]
      - fieldIfSet: status.applicationSetController
        in: [Running, Unknown]
      - fieldIfSet: status.notificationsController
        in: [Running, Unknown]
      - fieldIfSet: status.redis
        in: [Running, Unknown]
      - fieldIfSet: status.repo
        in: [Running, Unknown]
      - fieldIfSet: status.server
        in: [Running, Unknown]
      - fieldIfSet: status.sso
        in: [Running, Unknown]
    waives:
      generation: Its controller records no generation.

  - kinds: ArgoCDExport.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/argocd-operator
      path: controllers/argocdexport/job.go
      commit: "cf5d1c0236bf6419bf2e4f8fdc154a2c7b8d4d4c"
    checks:
      - field: status.phase
        in: Completed
    waives:
      generation: Its controller records no generation.

  - kinds: NotificationsConfiguration.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/argocd-operator
      path: controllers/notificationsconfiguration
      commit: "cf5d1c0236bf6419bf2e4f8fdc154a2c7b8d4d4c"
    checks: []

  # Ready stays True when only some images could not be checked.
  - kinds: ImageUpdater.argocd-image-updater.argoproj.io
    evidence:
      level: controller
      repository: argoproj-labs/argocd-image-updater
      path: internal/controller/status.go
      commit: "de2cfec67880a232bbdfce81c985796251be242a"
    checks:
      - is: Ready
      - isNot: Error
