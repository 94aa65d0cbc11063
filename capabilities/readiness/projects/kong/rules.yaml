project: Kong
rules:
  # Current ingress controllers leave a plugin's status empty.
  - kinds: KongPlugin,KongClusterPlugin.configuration.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api/configuration/v1/kongplugin_types.go
    checks:
      - isIfPresent: Programmed
    waives:
      status: Its status is optional.

  - kinds: "*.configuration.konghq.com"
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api/configuration/v1/kongconsumer_types.go
    checks:
      - is: Programmed

  - kinds: "*.konnect.konghq.com"
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api
    checks:
      - is: Programmed

  - kinds: KongServiceFacade.incubator.ingress-controller.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api
    checks:
      - is: Programmed

  # The status that Gateway API prescribes for policies: an entry for each Gateway that it affects.
  - kinds: KongUpstreamPolicy.configuration.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api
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

  - kinds: TCPIngress,UDPIngress.configuration.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api
    checks:
      - hasEntries: status.loadBalancer.ingress

  - kinds: KongLicense.configuration.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api
    checks:
      - each: status.controllers
        checks:
          - is: Programmed

  - kinds: KongIngress,IngressClassParameters,KongReferenceGrant.configuration.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: api
    checks: []

  - kinds: KonnectAPIAuthConfiguration.konnect.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: config/crd/gateway-operator
    checks:
      - is: APIAuthValid

  - kinds: KonnectExtension.konnect.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: config/crd/gateway-operator
    checks:
      - is: Ready

  - kinds: DataPlane,ControlPlane.gateway-operator.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: config/crd/gateway-operator
    checks:
      - is: Ready

  - kinds: KongPluginInstallation.gateway-operator.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: config/crd/gateway-operator
    checks:
      - is: Accepted

  - kinds: GatewayConfiguration,DataPlaneMetricsExtension,WatchNamespaceGrant.gateway-operator.konghq.com
    evidence:
      level: docs
      repository: Kong/kubernetes-configuration
      path: config/crd/gateway-operator
    checks: []
