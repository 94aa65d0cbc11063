project: GKE networking
shared:
  - &inForce
    all:
      - isFirstOf: [Accepted, Attached]
      - isIfPresent: [Attached, ResolvedRefs]
rules:
  - kinds: BackendConfig.cloud.google.com
    evidence:
      level: controller
      repository: kubernetes/ingress-gce
      path: pkg/backendconfig
      commit: "acbcf5d66d"
    checks: []

  - kinds: FrontendConfig,GCPIngressParams.networking.gke.io
    evidence:
      level: docs
      repository: kubernetes/ingress-gce
      path: pkg/apis
    checks: []

  - kinds: ManagedCertificate.networking.gke.io
    evidence:
      level: controller
      repository: GoogleCloudPlatform/gke-managed-certs
      path: pkg/controller/certificates/certificates.go
      commit: "3498c2a06d"
    stamps:
      - named: sameDomains
    checks:
      - failsAt: status.certificateStatus
        in: ProvisioningFailedPermanently
      - named: domainsActive
      - field: status.certificateStatus
        in: Active
    waives:
      generation: Its status carries no generation, so its domains are compared.

  - kinds: ServiceAttachment.networking.gke.io
    evidence:
      level: controller
      repository: kubernetes/ingress-gce
      path: pkg/psc/controller.go
      commit: "acbcf5d66d"
    checks:
      - field: status.serviceAttachmentURL
    waives:
      generation: Its status carries no generation.

  - kinds: ServiceNetworkEndpointGroup.networking.gke.io
    evidence:
      level: controller
      repository: kubernetes/ingress-gce
      path: pkg/neg/syncers/negstatushandler/svcneg.go
      commit: "acbcf5d66d"
    checks:
      - is: [Initialized, Synced]
    waives:
      generation: Its status carries no generation.

  # Older policies have one list of conditions, and newer ones a list for each Gateway.
  - kinds: GCPBackendPolicy,GCPGatewayPolicy,HealthCheckPolicy,LBPolicy,GCPSessionAffinityPolicy,GCPTrafficDistributionPolicy.networking.gke.io
    evidence:
      level: docs
      repository: GoogleCloudPlatform/gke-gateway-api
      path: config/crd
    checks:
      - when: { named: hasAncestors }
        then:
          - each: status.ancestors
            checks:
              - *inForce
        else:
          - *inForce

  - kinds: GCPAuthzPolicy,GCPClientTLSPolicy,GCPServerTLSPolicy,GCPAuthzExtension,GCPRoutingExtension,GCPTrafficExtension.networking.gke.io
    evidence:
      level: docs
      repository: GoogleCloudPlatform/gke-gateway-api
      path: config/crd
    checks:
      - when: { named: hasAncestors }
        then:
          - each: status.ancestors
            checks:
              - *inForce
        else:
          - *inForce

  - kinds: GCPSessionAffinityFilter.networking.gke.io
    evidence:
      level: docs
      repository: GoogleCloudPlatform/gke-gateway-api
      path: config/crd
    checks:
      - named: everyConditionTrue
    waives:
      status: Its controller is not public, and is not known to report on a filter.
      generation: With no status, it cannot show an edit.

  - kinds: MultiClusterIngress.networking.gke.io
    evidence:
      level: docs
      repository: GoogleCloudPlatform/gke-networking-recipes
      path: ingress
    checks:
      - field: status.VIP
    waives:
      generation: Its status carries no generation.

  - kinds: MultiClusterService,FQDNNetworkPolicy,NetworkLogging.networking.gke.io
    evidence:
      level: docs
      repository: GoogleCloudPlatform/gke-networking-recipes
      path: ingress
    checks: []

  - kinds: ServiceExport.net.gke.io
    evidence:
      level: docs
      repository: GoogleCloudPlatform/gke-networking-recipes
      path: ingress
    checks:
      - is: Exported
    waives:
      generation: Its status carries no generation.
