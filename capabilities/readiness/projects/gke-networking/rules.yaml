project: GKE networking
shared:
  - &inForce
    all:
      - isFirstOf: [Accepted, Attached]
      - isIfPresent: [Attached, ResolvedRefs]
rules:
  - kinds: BackendConfig.cloud.google.com
    evidence:
      level: docs
      repository: kubernetes/ingress-gce
      path: pkg/apis
    checks: []

  - kinds: FrontendConfig,GCPIngressParams.networking.gke.io
    evidence:
      level: docs
      repository: kubernetes/ingress-gce
      path: pkg/apis
    checks: []

  - kinds: ManagedCertificate.networking.gke.io
    evidence:
      level: docs
      repository: GoogleCloudPlatform/gke-managed-certs
      path: pkg/apis/networking.gke.io/v1/types.go
    stamps:
      - named: sameDomains
    checks:
      - failsAt: status.certificateStatus
        in: ProvisioningFailedPermanently
      - named: domainsActive
      - field: status.certificateStatus
        in: Active

  - kinds: ServiceAttachment.networking.gke.io
    evidence:
      level: docs
      repository: kubernetes/ingress-gce
      path: pkg/apis/serviceattachment/v1/types.go
    checks:
      - field: status.serviceAttachmentURL

  - kinds: ServiceNetworkEndpointGroup.networking.gke.io
    evidence:
      level: docs
      repository: kubernetes/ingress-gce
      path: pkg/apis/svcneg/v1beta1/types.go
    checks:
      - is: [Initialized, Synced]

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
      status: Its status is optional.

  - kinds: MultiClusterIngress.networking.gke.io
    evidence:
      level: docs
      repository: GoogleCloudPlatform/gke-networking-recipes
      path: ingress
    checks:
      - field: status.VIP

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
