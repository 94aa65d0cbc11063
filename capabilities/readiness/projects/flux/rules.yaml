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
      level: docs
      repository: fluxcd/pkg
      path: apis/meta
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

  - kinds: ArtifactGenerator.source.extensions.fluxcd.io
    evidence:
      level: docs
      repository: fluxcd/pkg
      path: apis/meta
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

  - kinds: HelmRelease.helm.toolkit.fluxcd.io
    evidence:
      level: docs
      repository: fluxcd/helm-controller
      path: internal/controller/helmrelease_controller.go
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
      level: docs
      repository: fluxcd/source-controller
      path: internal/controller/helmchart_controller.go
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
      level: docs
      repository: fluxcd/source-controller
      path: internal/controller/helmrepository_controller.go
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

  # Another controller owns it, and Flux's requests do not apply.
  - kinds: ExternalArtifact.source.toolkit.fluxcd.io
    evidence:
      level: docs
      repository: fluxcd/source-controller
      path: api/v1/externalartifact_types.go
    checks:
      - *ready

  # It takes requests only since v1, and is judged again whenever its ImageRepository changes.
  - kinds: ImagePolicy.image.toolkit.fluxcd.io
    evidence:
      level: docs
      repository: fluxcd/image-reflector-controller
      path: internal/controller/imagepolicy_controller.go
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
      level: docs
      repository: fluxcd/notification-controller
      path: api/v1beta3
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
