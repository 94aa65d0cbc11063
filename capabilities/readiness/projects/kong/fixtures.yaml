- healthy:
    apiVersion: configuration.konghq.com/v1
    kind: KongConsumer
    metadata: { name: shop, namespace: web, generation: 2 }
    status:
      conditions: [{ type: Programmed, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Programmed condition
  broken:
    - why: the controller reports a fault
      with:
        {
          status:
            {
              conditions:
                [{ type: Programmed, status: "False", reason: Invalid, observedGeneration: 2 }],
            },
        }
      says: Invalid

- healthy:
    apiVersion: configuration.konghq.com/v1
    kind: KongPlugin
    metadata: { name: shop, namespace: web, generation: 2 }
  broken:
    - why: Kong refused it
      with: { status: { conditions: [{ type: Programmed, status: "False", reason: Invalid }] } }
      says: Invalid

- healthy:
    apiVersion: configuration.konghq.com/v1beta1
    kind: TCPIngress
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { rules: [{ port: 9000 }] }
    status:
      loadBalancer: { ingress: [{ ip: "192.0.2.1" }] }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: is empty

- healthy:
    apiVersion: konnect.konghq.com/v1alpha1
    kind: KonnectGatewayControlPlane
    status: { conditions: [Programmed=True:Programmed@2, APIAuthValid=True@2] }

- healthy:
    apiVersion: incubator.ingress-controller.konghq.com/v1alpha1
    kind: KongServiceFacade
    status: { conditions: [Programmed=True:Programmed@2] }

- healthy:
    apiVersion: configuration.konghq.com/v1beta1
    kind: KongUpstreamPolicy
    status: { ancestors: [{ conditions: [Accepted=True, Programmed=True] }] }

- healthy:
    apiVersion: configuration.konghq.com/v1alpha1
    kind: KongLicense
    status: { controllers: [{ conditions: [Programmed=True:PickedAsLatest, LicenseValid=True] }] }
  broken:
    - why: it is picked, but not valid
      with:
        {
          status.controllers:
            [{ conditions: [Programmed=True:PickedAsLatest, LicenseValid=False] }],
        }
      says: LicenseValid

- healthy:
    apiVersion: konnect.konghq.com/v1alpha1
    kind: KonnectAPIAuthConfiguration
    status: { conditions: [APIAuthValid=True:Valid@2] }

- healthy:
    apiVersion: konnect.konghq.com/v1alpha1
    kind: KonnectExtension
    status: { conditions: [Ready=True:Ready@2] }

- healthy:
    apiVersion: gateway-operator.konghq.com/v1beta1
    kind: DataPlane
    status: { replicas: 2, readyReplicas: 2, conditions: [Ready=True:Ready@2] }

- healthy:
    apiVersion: gateway-operator.konghq.com/v1alpha1
    kind: KongPluginInstallation
    status: { conditions: [Accepted=True:Ready@2] }

- healthy:
    apiVersion: konnect.konghq.com/v1alpha1
    kind: KonnectCloudGatewayNetwork
    status: { state: ready, conditions: [Programmed=True:Programmed@2] }
  broken:
    - why: Konnect has only recorded it
      with: { status.state: created }
      says: created

- healthy:
    apiVersion: konnect.konghq.com/v1alpha1
    kind: KonnectCloudGatewayDataPlaneGroupConfiguration
    status: { dataplane_groups: [{ state: ready }], conditions: [Programmed=True:Programmed@2] }
  broken:
    - why: a group is starting
      with: { status.dataplane_groups: [{ state: initializing }] }
      says: initializing
