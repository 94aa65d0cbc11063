project: OpenShift apps, builds and images
rules:
  # Unlike a Deployment, it is not Available when scaled to zero.
  - kinds: DeploymentConfig.apps.openshift.io
    evidence:
      level: controller
      repository: openshift/openshift-controller-manager
      path: pkg/apps/deploymentconfig/deploymentconfig_controller.go
      commit: "26d20feae889"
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
      level: controller
      repository: openshift/openshift-controller-manager
      path: pkg/build/controller/build/build_controller.go
      commit: "26d20feae889"
    checks:
      - ends: status.phase
        in: Complete
        fails: [Failed, Error, Cancelled]
    waives:
      generation: Its status records no generation.

  - kinds: BuildConfig.build.openshift.io
    evidence:
      level: controller
      repository: openshift/openshift-controller-manager
      path: pkg/build/controller/buildconfig/buildconfig_controller.go
      commit: "26d20feae889"
    checks: []

  - kinds: ImageStream.image.openshift.io
    evidence:
      level: controller
      repository: openshift/openshift-controller-manager
      path: pkg/image/controller/imagestream_controller.go
      commit: "26d20feae889"
    checks:
      - named: tagsImported
    waives:
      status: A stream that awaits its first push has no tags to report.
      generation: Only each tag records a generation.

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
      level: controller
      repository: openshift/openshift-controller-manager
      path: pkg/template/controller/templateinstance_controller.go
      commit: "26d20feae889"
    checks:
      - failsOn: InstantiateFailure
      - is: Ready
    waives:
      generation: Its status records no generation.
