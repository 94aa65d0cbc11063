project: Carvel
rules:
  - kinds: App.kappctrl.k14s.io
    evidence:
      level: controller
      repository: carvel-dev/kapp-controller
      path: pkg/app/app_reconcile.go
      commit: "e4b4822224f7"
    checks:
      - pausedBy: spec.canceled
        in: true
      # A failure is retried. Its condition only points to usefulErrorMessage, which has the cause.
      - when: { shows: ReconcileFailed }
        then:
          - fieldNot: status.usefulErrorMessage
      - isNot: [ReconcileFailed, Reconciling, Invalid]
      - is: ReconcileSucceeded

  - kinds: PackageInstall,PackageRepository.packaging.carvel.dev
    evidence:
      level: controller
      repository: carvel-dev/kapp-controller
      path: pkg/packageinstall/packageinstall.go
      commit: "e4b4822224f7"
    checks:
      - pausedBy: spec.canceled
        in: true
      - when: { shows: ReconcileFailed }
        then:
          - fieldNot: status.usefulErrorMessage
      - isNot: [ReconcileFailed, Reconciling, Invalid]
      - is: ReconcileSucceeded

  - kinds: Package,PackageMetadata.data.packaging.carvel.dev
    evidence:
      level: docs
      repository: carvel-dev/kapp-controller
      path: pkg/apiserver/apis/datapackaging
    checks: []

  - kinds: Certificate,Password,RSAKey,SSHKey.secretgen.k14s.io
    evidence:
      level: controller
      repository: carvel-dev/secretgen-controller
      path: pkg/reconciler/status.go
      commit: "e28a24356eb4"
    checks:
      - when: { shows: ReconcileFailed }
        then:
          - fieldNot: status.usefulErrorMessage
      - isNot: [ReconcileFailed, Reconciling, Invalid]
      - is: ReconcileSucceeded

  - kinds: SecretExport,SecretImport,SecretTemplate.secretgen.carvel.dev
    evidence:
      level: controller
      repository: carvel-dev/secretgen-controller
      path: pkg/reconciler/status.go
      commit: "e28a24356eb4"
    checks:
      - when: { shows: ReconcileFailed }
        then:
          - fieldNot: status.usefulErrorMessage
      - isNot: [ReconcileFailed, Reconciling, Invalid]
      - is: ReconcileSucceeded
