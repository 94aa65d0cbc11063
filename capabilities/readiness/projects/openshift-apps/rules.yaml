project: OpenShift apps, builds and images
rules:
  # Unlike a Deployment, it is not Available when scaled to zero.
  - kinds: DeploymentConfig.apps.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: apps/v1/types.go
    checks:
      - when: { has: spec.replicas, in: 0 }
        then:
          - named: observed
        else:
          - is: Available
      - isIfPresent: Progressing
      - reasonIs: Progressing
        reasons: NewReplicationControllerAvailable
      - counts: [status.availableReplicas, status.replicas]
        wanted: spec.replicas
    waives:
      condition=Available: It is False when scaled to zero.

  - kinds: Build.build.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: build/v1/types.go
    checks:
      - ends: status.phase
        in: Complete
        fails: [Failed, Error, Cancelled]

  - kinds: BuildConfig.build.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: build/v1/types.go
    checks: []

  - kinds: ImageStream.image.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: image/v1/types.go
    checks:
      - named: tagsImported
    waives:
      status: Its status is optional.

  - kinds: Image,ImageStreamTag,ImageStreamImage.image.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: image/v1/types.go
    checks: []

  - kinds: Template.template.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: template/v1/types.go
    checks: []

  - kinds: TemplateInstance.template.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: template/v1/types.go
    checks:
      - failsOn: InstantiateFailure
      - is: Ready
