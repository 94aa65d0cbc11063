project: Flux
shared:
  - &ready
    all:
      - is: Ready
      - isNot: Reconciling
  - &reconciled
    all:
      - failsOn: Stalled
      - *ready
rules:
  # A suspended object may never handle a request.
  - kinds: "**.toolkit.fluxcd.io"
    evidence:
      level: controller
      repository: fluxcd/kustomize-controller
      path: internal/controller/kustomization_controller.go
      commit: "186fb3b29138ce82ff61ba1a9370b96a3dd598fe"
    stamps:
      - named: generationObserved
      - when: { has: spec.suspend, in: true }
        else:
          - handled: reconcile.fluxcd.io/requestedAt
            at: status.lastHandledReconcileAt
    checks:
      - *reconciled
    waives:
      observedGeneration: The named stamp checks it, and adds the reason from Ready.

  # A disabled one is Ready too, with another reason.
  - kinds: ArtifactGenerator.source.extensions.fluxcd.io
    evidence:
      level: controller
      repository: fluxcd/source-watcher
      path: internal/controller/artifactgenerator_controller.go
      commit: "825fa15baf96858578d8dd0ed3c75ff7a75f01ce"
    stamps:
      - named: generationObserved
      - when: { has: spec.suspend, in: true }
        else:
          - handled: reconcile.fluxcd.io/requestedAt
            at: status.lastHandledReconcileAt
    checks:
      - *reconciled
      - is: Ready
        reasons: Succeeded
    waives:
      observedGeneration: The named stamp checks it, and adds the reason from Ready.

  - kinds: HelmRelease.helm.toolkit.fluxcd.io
    evidence:
      level: controller
      repository: fluxcd/helm-controller
      path: internal/reconcile/release.go
      commit: "0f61a8607a62be64638f2f912d9487e653960a6e"
    stamps:
      - named: generationObserved
      - when: { has: spec.suspend, in: true }
        else:
          - handled: reconcile.fluxcd.io/requestedAt
            at: status.lastHandledReconcileAt
          # Flux acts on forceAt or resetAt only if it has the same value as requestedAt.
          - when: { named: forceRequested }
            then:
              - handled: reconcile.fluxcd.io/forceAt
                at: status.lastHandledForceAt
          - when: { named: resetRequested }
            then:
              - handled: reconcile.fluxcd.io/resetAt
                at: status.lastHandledResetAt
    checks:
      - *reconciled
    waives:
      observedGeneration: The named stamp checks it, and adds the reason from Ready.

  # It stalls on what its source lacks, such as a version, and is built again when that changes.
  - kinds: HelmChart.source.toolkit.fluxcd.io
    evidence:
      level: controller
      repository: fluxcd/source-controller
      path: internal/controller/helmchart_controller.go
      commit: "39b711b111fa906c3db0a424e252a5d12e48646d"
    stamps:
      - named: generationObserved
      - when: { has: spec.suspend, in: true }
        else:
          - handled: reconcile.fluxcd.io/requestedAt
            at: status.lastHandledReconcileAt
    checks:
      - failsOn: Stalled
        reasons: UnsupportedSourceKind
      - isNot: Stalled
      - *ready
    waives:
      observedGeneration: The named stamp checks it, and adds the reason from Ready.

  # One of type oci is plain data since Flux 2.2.
  - kinds: HelmRepository.source.toolkit.fluxcd.io
    evidence:
      level: controller
      repository: fluxcd/source-controller
      path: internal/controller/helmrepository_controller.go
      commit: "39b711b111fa906c3db0a424e252a5d12e48646d"
    stamps:
      - named: generationObserved
      - when: { has: spec.suspend, in: true }
        else:
          - when: { has: spec.type, in: oci }
            else:
              - handled: reconcile.fluxcd.io/requestedAt
                at: status.lastHandledReconcileAt
    checks:
      - when: { has: spec.type, in: oci }
        then:
          - isIfPresent: Ready
        else:
          - *reconciled
    waives:
      observedGeneration: The named stamp checks it, and adds the reason from Ready.
      status: One of type oci has none.
      generation: One of type oci shows no edit.

  # Another controller owns it, and Flux's requests do not apply.
  - kinds: ExternalArtifact.source.toolkit.fluxcd.io
    evidence:
      level: controller
      repository: fluxcd/source-watcher
      path: internal/controller/artifactgenerator_controller.go
      commit: "825fa15baf96858578d8dd0ed3c75ff7a75f01ce"
    checks:
      - *ready

  # It takes requests only since v1, and is judged again whenever its ImageRepository changes.
  - kinds: ImagePolicy.image.toolkit.fluxcd.io
    evidence:
      level: controller
      repository: fluxcd/image-reflector-controller
      path: internal/controller/imagepolicy_controller.go
      commit: "debe2aaa3a98ad3ca69e178638402a5a0feec4a6"
    stamps:
      - named: generationObserved
      - when: { has: spec.suspend, in: true }
        else:
          - when:
              {
                has: apiVersion,
                in: [image.toolkit.fluxcd.io/v1beta1, image.toolkit.fluxcd.io/v1beta2],
              }
            then:
              - when: { has: status.lastHandledReconcileAt }
                then:
                  - handled: reconcile.fluxcd.io/requestedAt
                    at: status.lastHandledReconcileAt
            else:
              - handled: reconcile.fluxcd.io/requestedAt
                at: status.lastHandledReconcileAt
    checks:
      - failsOn: Stalled
        reasons: InvalidPolicy
      - isNot: Stalled
      - *ready
    waives:
      observedGeneration: The named stamp checks it, and adds the reason from Ready.

  # They are plain data since v1beta3.
  - kinds: Alert,Provider.notification.toolkit.fluxcd.io
    evidence:
      level: controller
      repository: fluxcd/notification-controller
      path: internal/controller/alert_controller.go
      commit: "2e46958a67f3af0e3e755a4fcaf7397d5803725e"
    checks:
      - when:
          {
            has: apiVersion,
            in: [notification.toolkit.fluxcd.io/v1beta1, notification.toolkit.fluxcd.io/v1beta2],
          }
        then:
          - *reconciled
    waives:
      status: They have none since v1beta3.
      generation: Without a status, nothing shows an edit.
