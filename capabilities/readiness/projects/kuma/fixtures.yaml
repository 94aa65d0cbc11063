- healthy:
    apiVersion: kuma.io/v1alpha1
    kind: MeshTimeout
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { targetRef: { kind: Mesh } }
  broken:
    - why: a backend that it names is missing
      with:
        { kind: MeshTrace, status.conditions: [BackendRefsResolved=False:UnresolvedBackendRefs] }
      says: UnresolvedBackendRefs

- healthy:
    apiVersion: kuma.io/v1alpha1
    kind: MeshGatewayInstance
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { replicas: 1 }
    status:
      conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready condition
  broken:
    - why: the controller reports a fault
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: Ready,
                    status: "False",
                    reason: DeploymentNotAvailable,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: DeploymentNotAvailable

- healthy:
    apiVersion: kuma.io/v1alpha1
    kind: MeshIdentity
    status: { conditions: [Provider=True, Ready=True:Ready] }
  alsoHealthy:
    - why: it only provides SPIFFE IDs
      with:
        { status.conditions: [SpiffeIDProvider=True:SpiffeIDProvided, Ready=False:PartiallyReady] }
  broken:
    - why: its provider did not start
      with: { status.conditions: [Provider=False, Ready=False:Failure] }
      says: Failure

- healthy:
    apiVersion: kuma.io/v1alpha1
    kind: MeshService
    spec: { state: Available }
    status:
      {
        vips: [{ ip: 10.0.0.9 }],
        tls: { status: NotReady },
        dataplaneProxies: { healthy: 1, total: 1 },
      }
  broken:
    - why: no proxy is healthy
      with: { spec.state: Unavailable }
      says: Unavailable

- healthy:
    apiVersion: kuma.io/v1alpha1
    kind: MeshExternalService
    status:
      {
        vip: { ip: 242.0.0.1 },
        hostnameGenerators: [{ conditions: [{ type: Generated, status: "True" }] }],
      }

- healthy:
    apiVersion: kuma.io/v1alpha1
    kind: MeshMultiZoneService
    status:
      {
        vips: [{ ip: 243.0.0.1 }],
        meshServices: [{ name: shop }],
        conditions: [MeshServicesMatched=True:MatchesFound],
      }
  broken:
    - why: it matches no service
      with:
        { status.meshServices: null, status.conditions: [MeshServicesMatched=False:NoMatchesFound] }
      says: NoMatchesFound
