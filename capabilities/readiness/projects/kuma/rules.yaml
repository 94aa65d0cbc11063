project: Kuma
shared:
  - &hostnamesGenerated
    eachIfAny: status.hostnameGenerators
    checks:
      - named: everyConditionTrue
rules:
  # Policies have no status. Some newer kinds have conditions.
  - kinds: "*.kuma.io"
    evidence:
      level: docs
      repository: kumahq/kuma
      path: deployments/charts/kuma/crds
    checks:
      - isIfPresent: [Ready, BackendRefsResolved]
    waives:
      status: Most policies have no status in their CRD.
      generation: Not every kind or version records the generation.

  - kinds: MeshGatewayInstance.kuma.io
    evidence:
      level: controller
      repository: kumahq/kuma
      path: pkg/plugins/runtime/k8s/controllers/gateway_instance_controller.go
      commit: "77a25d52f5"
    checks:
      - is: Ready

  - kinds: MeshIdentity.kuma.io
    evidence:
      level: controller
      repository: kumahq/kuma
      path: pkg/core/resources/apis/meshidentity/status/updater.go
      commit: "348b6528bc23"
    checks:
      - when: { shows: SpiffeIDProvider=True }
        then:
          - reasonIs: Ready
            reasons: PartiallyReady
        else:
          - is: Ready
    waives:
      condition=Ready: It stays False for an identity that only provides SPIFFE IDs.
      generation: Its status does not record the generation.

  - kinds: MeshService.kuma.io
    evidence:
      level: controller
      repository: kumahq/kuma
      path: pkg/core/resources/apis/meshservice/status/updater.go
      commit: "348b6528bc23"
    checks:
      - *hostnamesGenerated
      # The control plane writes the state into the spec, which it copies to other zones.
      - fieldIfSet: spec.state
        in: Available
    waives:
      generation: Its status does not record the generation.

  - kinds: MeshExternalService.kuma.io
    evidence:
      level: controller
      repository: kumahq/kuma
      path: pkg/core/resources/apis/core/vip/allocator.go
      commit: "348b6528bc"
    checks:
      - field: status.vip.ip
      - *hostnamesGenerated
    waives:
      generation: Its status does not record the generation.

  - kinds: MeshMultiZoneService.kuma.io
    evidence:
      level: controller
      repository: kumahq/kuma
      path: pkg/core/resources/apis/meshmultizoneservice/status_updater.go
      commit: "348b6528bc23"
    checks:
      - hasEntries: status.vips
      - *hostnamesGenerated
      - isIfPresent: MeshServicesMatched
      - hasEntries: status.meshServices
    waives:
      generation: Its status does not record the generation.
