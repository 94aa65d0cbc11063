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
      - isIfPresent: Ready
    waives:
      status: Its status is optional.

  - kinds: MeshGatewayInstance.kuma.io
    evidence:
      level: docs
      repository: kumahq/kuma
      path: pkg/plugins/resources/k8s/native/api/v1alpha1/gateway_instance.go
    checks:
      - is: Ready

  - kinds: MeshIdentity.kuma.io
    evidence:
      level: docs
      repository: kumahq/kuma
      path: deployments/charts/kuma/crds
    checks:
      - is: Ready

  - kinds: MeshService.kuma.io
    evidence:
      level: docs
      repository: kumahq/kuma
      path: deployments/charts/kuma/crds
    checks:
      - *hostnamesGenerated
    waives:
      status: Its status is optional.

  - kinds: MeshExternalService.kuma.io
    evidence:
      level: docs
      repository: kumahq/kuma
      path: deployments/charts/kuma/crds
    checks:
      - field: status.vip.ip
      - *hostnamesGenerated

  - kinds: MeshMultiZoneService.kuma.io
    evidence:
      level: docs
      repository: kumahq/kuma
      path: deployments/charts/kuma/crds
    checks:
      - hasEntries: status.vips
      - *hostnamesGenerated
