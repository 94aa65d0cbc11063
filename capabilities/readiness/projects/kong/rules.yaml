project: Kong
rules:
  - kinds: KongPlugin,KongClusterPlugin.configuration.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: ingress-controller/internal/controllers/configuration/zz_generated.controllers.go
      commit: "cefc384217"
    checks:
      - isIfPresent: Programmed
    waives:
      status: Current ingress controllers write none on a plugin.
      generation: With no status, it cannot show an edit.

  - kinds: "*.configuration.konghq.com"
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: ingress-controller/internal/controllers/utils/conditions.go
      commit: "cefc384217"
    checks:
      - is: Programmed

  - kinds: "*.konnect.konghq.com"
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: controller/konnect/ops/conditions.go
      commit: "cefc384217"
    checks:
      - is: Programmed

  - kinds: KongServiceFacade.incubator.ingress-controller.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: ingress-controller/internal/controllers/utils/conditions.go
      commit: "cefc384217"
    checks:
      - is: Programmed

  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: KongUpstreamPolicy.configuration.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: ingress-controller/internal/controllers/configuration/kongupstreampolicy_utils.go
      commit: "cefc384217"
    stamps:
      - eachIfAny: status.ancestors
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.ancestors
        checks:
          - is: Accepted
          - isIfPresent: [ResolvedRefs, Programmed]
          - isNot: PartiallyInvalid
    waives:
      generation: Its status carries no generation.

  - kinds: TCPIngress,UDPIngress.configuration.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api
    checks:
      - hasEntries: status.loadBalancer.ingress
    waives:
      generation: Its status carries no generation.

  - kinds: KongLicense.configuration.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: ingress-controller/internal/controllers/license/konglicense_controller.go
      commit: "cefc384217"
    checks:
      - each: status.controllers
        checks:
          - is: Programmed
          - isIfPresent: LicenseValid
    waives:
      generation: Its status carries no generation.

  - kinds: KongIngress,IngressClassParameters,KongReferenceGrant.configuration.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api
    checks: []

  - kinds: KonnectAPIAuthConfiguration.konnect.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: controller/konnect/reconciler_konnectapiauth.go
      commit: "cefc384217"
    checks:
      - is: APIAuthValid

  - kinds: KonnectExtension.konnect.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: controller/konnect/konnectextension_controller.go
      commit: "cefc384217"
    checks:
      - is: Ready

  - kinds: DataPlane,ControlPlane.gateway-operator.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: controller/dataplane/controller_utils.go
      commit: "cefc384217"
    checks:
      - is: Ready

  - kinds: KongPluginInstallation.gateway-operator.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: controller/kongplugininstallation/controller.go
      commit: "cefc384217"
    checks:
      - is: Accepted

  - kinds: GatewayConfiguration,DataPlaneMetricsExtension,WatchNamespaceGrant.gateway-operator.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: config/crd/gateway-operator
    checks: []
  # Programmed means that Konnect took the request. The cloud resources come later.
  - kinds: KonnectCloudGatewayNetwork,KonnectCloudGatewayTransitGateway.konnect.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: controller/konnect/ops/ops_konnectnetwork.go
      commit: "cefc384217"
    checks:
      - is: Programmed
      - field: status.state
        in: ready

  - kinds: KonnectCloudGatewayDataPlaneGroupConfiguration.konnect.konghq.com
    evidence:
      level: controller
      repository: Kong/kong-operator
      path: controller/konnect/ops/ops_konnectdataplanegroupconfigurations.go
      commit: "cefc384217"
    checks:
      - is: Programmed
      - eachIfAny: status.dataplane_groups
        checks:
          - field: status.state
            in: ready
