- healthy:
    apiVersion: networking.istio.io/v1
    kind: VirtualService
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { hosts: [shop] }
  stale:
    - why: an earlier spec was distributed
      with:
        { status: { observedGeneration: "1", conditions: [{ type: Reconciled, status: "True" }] } }
      says: out of date
  broken:
    - why: analysis found an error
      with:
        {
          status:
            {
              validationMessages:
                [{ level: ERROR, type: { code: IST0101, name: ReferencedResourceNotFound } }],
            },
        }
      says: IST0101
    - why: the level is a number
      with:
        {
          status:
            {
              validationMessages:
                [{ level: 3, type: { code: IST0101, name: ReferencedResourceNotFound } }],
            },
        }
      says: IST0101
    - why: some proxies lack it
      with:
        { status: { observedGeneration: "2", conditions: [{ type: Reconciled, status: "False" }] } }
      says: Reconciled=False
  alsoHealthy:
    - why: analysis only warns
      with:
        {
          status:
            {
              validationMessages:
                [{ level: WARNING, type: { code: IST0101, name: ReferencedResourceNotFound } }],
            },
        }
    - why: analysis last wrote to it before an edit
      with: { status: { observedGeneration: "1" } }

- healthy:
    apiVersion: security.istio.io/v1
    kind: AuthorizationPolicy
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { targetRefs: [{ kind: HTTPRoute, name: shop }] }
    status:
      conditions:
        [{ type: WaypointAccepted, status: "True", reason: Accepted, observedGeneration: "2" }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: its target has no waypoint
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: WaypointAccepted,
                    status: "False",
                    reason: AncestorNotBound,
                    observedGeneration: "2",
                  },
                ],
            },
        }
      says: AncestorNotBound

- healthy:
    apiVersion: install.istio.io/v1alpha1
    kind: IstioOperator
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { profile: default }
    status:
      status: HEALTHY
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: not set
  broken:
    - why: it failed
      with: { status: { status: ERROR } }
      says: ERROR

- healthy:
    apiVersion: security.istio.io/v1
    kind: AuthorizationPolicy
    status: { conditions: [ZtunnelAccepted=True:Accepted@2] }
  alsoHealthy:
    - why: the mesh has only sidecars
      with: { status: null }
  broken:
    - why: ztunnel dropped its HTTP rules
      with: { status.conditions: [ZtunnelAccepted=True:UnsupportedValue@2] }
      says: UnsupportedValue
    - why: one of its targets is not bound
      with: { status.conditions: [WaypointAccepted=True:PartiallyInvalid@2] }
      says: PartiallyInvalid

- healthy:
    apiVersion: networking.istio.io/v1
    kind: ServiceEntry
    status: { conditions: [istio.io/WaypointBound=True:WaypointAccepted] }
  broken:
    - why: its wildcard host has no waypoint
      with: { status.conditions: [istio.io/WaypointMissing=True] }
      says: WaypointMissing

- healthy:
    apiVersion: networking.istio.io/v1
    kind: WorkloadEntry
    status: { conditions: [Healthy=True] }
  stale:
    - why: its first health check is to come
      with: { status: null, metadata.annotations: { proxy.istio.io/health-checks-enabled: "true" } }
      says: no Healthy condition

- healthy:
    apiVersion: telemetry.istio.io/v1
    kind: Telemetry

- healthy:
    apiVersion: extensions.istio.io/v1alpha1
    kind: WasmPlugin
