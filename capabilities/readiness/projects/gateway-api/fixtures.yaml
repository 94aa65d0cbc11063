- healthy:
    apiVersion: gateway.networking.k8s.io/v1
    kind: GatewayClass
    metadata: { name: shop, generation: 2 }
    spec: { controllerName: example.net/edge }
    status:
      conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Accepted condition
  broken:
    - why: the controller reports a fault
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: Accepted,
                    status: "False",
                    reason: InvalidParameters,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: InvalidParameters

- healthy:
    apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { listeners: [{ name: https, port: 443, protocol: HTTPS }] }
    status:
      conditions:
        [
          { type: Accepted, status: "True", observedGeneration: 2 },
          { type: Programmed, status: "True", observedGeneration: 2 },
        ]
      listeners:
        [
          {
            name: https,
            conditions:
              [
                { type: Programmed, status: "True", observedGeneration: 2 },
                { type: Conflicted, status: "False", observedGeneration: 2 },
              ],
          },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it has no address
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: Programmed,
                    status: "False",
                    reason: AddressNotAssigned,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: AddressNotAssigned
    - why: a listener lacks its certificate
      with:
        {
          status:
            {
              listeners:
                [
                  {
                    name: https,
                    conditions:
                      [
                        {
                          type: ResolvedRefs,
                          status: "False",
                          reason: InvalidCertificateRef,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: InvalidCertificateRef

- healthy:
    apiVersion: gateway.networking.x-k8s.io/v1alpha1
    kind: XListenerSet
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { listeners: [{ name: https, port: 443, protocol: HTTPS }] }
    status:
      conditions:
        [
          { type: Accepted, status: "True", observedGeneration: 2 },
          { type: Programmed, status: "True", observedGeneration: 2 },
        ]
      listeners:
        [
          {
            name: https,
            conditions:
              [
                { type: Programmed, status: "True", observedGeneration: 2 },
                { type: Conflicted, status: "False", observedGeneration: 2 },
              ],
          },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it has no address
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: Programmed,
                    status: "False",
                    reason: AddressNotAssigned,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: AddressNotAssigned
    - why: a listener lacks its certificate
      with:
        {
          status:
            {
              listeners:
                [
                  {
                    name: https,
                    conditions:
                      [
                        {
                          type: ResolvedRefs,
                          status: "False",
                          reason: InvalidCertificateRef,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: InvalidCertificateRef

- healthy:
    apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { parentRefs: [{ name: edge }] }
    status:
      parents:
        [
          {
            parentRef: { name: edge, namespace: web, kind: Gateway },
            conditions:
              [
                { type: Accepted, status: "True", observedGeneration: 2 },
                { type: ResolvedRefs, status: "True", observedGeneration: 2 },
              ],
          },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: "parent edge: it has not answered"
    - why: only a former parent has answered
      with:
        {
          status:
            {
              parents:
                [{ parentRef: { name: old }, conditions: [{ type: Accepted, status: "True" }] }],
            },
        }
      says: "parent edge: it has not answered"
    - why: the answer is from a Gateway in another namespace
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: edge, namespace: infra },
                    conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }],
                  },
                ],
            },
        }
      says: has not answered
    - why: one of two listeners has answered
      with:
        {
          spec:
            { parentRefs: [{ name: edge, sectionName: http }, { name: edge, sectionName: https }] },
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: edge, sectionName: http },
                    conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }],
                  },
                ],
            },
        }
      says: parent edge/https
    - why: only a policy controller has answered
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: edge },
                    conditions:
                      [{ type: example.net/PolicyAffected, status: "True", observedGeneration: 2 }],
                  },
                ],
            },
        }
      says: has not answered
  broken:
    - why: its backend is missing
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: edge },
                    conditions:
                      [
                        { type: Accepted, status: "True", observedGeneration: 2 },
                        {
                          type: ResolvedRefs,
                          status: "False",
                          reason: BackendNotFound,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: BackendNotFound
    - why: a rule was dropped
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: edge },
                    conditions:
                      [
                        { type: Accepted, status: "True", observedGeneration: 2 },
                        {
                          type: PartiallyInvalid,
                          status: "True",
                          reason: UnsupportedValue,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: PartiallyInvalid
    - why: the load balancer refused it
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: edge },
                    conditions:
                      [
                        { type: Accepted, status: "True", observedGeneration: 2 },
                        {
                          type: Reconciled,
                          status: "False",
                          reason: ReconciliationFailed,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: ReconciliationFailed
    - why: it names no parent
      with: { spec: { parentRefs: [] }, status: { parents: [] } }
      says: status.parents is empty
  alsoHealthy:
    - why: a former parent's entry is left over
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: old },
                    conditions: [{ type: Accepted, status: "False", observedGeneration: 1 }],
                  },
                  {
                    parentRef: { name: edge, namespace: web, kind: Gateway },
                    conditions:
                      [
                        { type: Accepted, status: "True", observedGeneration: 2 },
                        { type: ResolvedRefs, status: "True", observedGeneration: 2 },
                      ],
                  },
                ],
            },
        }
    - why: a former controller's entry is left over
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: edge },
                    conditions: [{ type: Accepted, status: "True", observedGeneration: 1 }],
                  },
                  {
                    parentRef: { name: edge, namespace: web, kind: Gateway },
                    conditions:
                      [
                        { type: Accepted, status: "True", observedGeneration: 2 },
                        { type: ResolvedRefs, status: "True", observedGeneration: 2 },
                      ],
                  },
                ],
            },
        }
    - why: a policy controller has an entry too
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: edge, namespace: web, kind: Gateway },
                    conditions:
                      [
                        { type: Accepted, status: "True", observedGeneration: 2 },
                        { type: ResolvedRefs, status: "True", observedGeneration: 2 },
                      ],
                  },
                  {
                    parentRef: { name: edge },
                    conditions:
                      [{ type: example.net/PolicyAffected, status: "True", observedGeneration: 2 }],
                  },
                ],
            },
        }
    - why: the controller adds the section
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: edge, sectionName: http },
                    conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }],
                  },
                ],
            },
        }

- healthy:
    apiVersion: gateway.networking.k8s.io/v1
    kind: BackendTLSPolicy
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { targetRefs: [{ kind: HTTPRoute, name: shop }] }
    status:
      ancestors:
        [
          {
            ancestorRef: { name: edge },
            conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }],
          },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: status.ancestors is empty
  broken:
    - why: it is refused
      with:
        {
          status:
            {
              ancestors:
                [
                  {
                    ancestorRef: { name: edge },
                    conditions:
                      [
                        {
                          type: Accepted,
                          status: "False",
                          reason: Conflicted,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: Conflicted

- healthy:
    apiVersion: gateway.networking.k8s.io/v1beta1
    kind: ReferenceGrant
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { to: [{ group: "", kind: Secret }] }

- healthy:
    apiVersion: gateway.networking.k8s.io/v1
    kind: GatewayClass
    status: { conditions: [Accepted=True:Accepted@2, SupportedVersion=True@2] }
  broken:
    - why: its parameters are ignored
      with: { status.conditions: [Accepted=True:InvalidParameters@2] }
      says: InvalidParameters

- healthy:
    apiVersion: gateway.networking.k8s.io/v1
    kind: ListenerSet
    status: { conditions: [Accepted=True:Accepted@2, Programmed=True:Programmed@2] }
  broken:
    - why: some listeners are refused
      with: { status.conditions: [Accepted=True:ListenersNotValid@2, Programmed=True@2] }
      says: ListenersNotValid

- healthy:
    apiVersion: gateway.networking.k8s.io/v1
    kind: GRPCRoute
    spec: { parentRefs: [{ name: edge }] }
    status:
      {
        parents:
          [{ parentRef: { name: edge }, conditions: [Accepted=True@2, ResolvedRefs=True@2] }],
      }
  broken:
    - why: its Service has no ready endpoints
      with:
        {
          status.parents:
            [
              {
                parentRef: { name: edge },
                conditions: [Accepted=True@2, BackendsAvailable=False:EndpointsNotFound@2],
              },
            ],
        }
      says: EndpointsNotFound

- healthy:
    apiVersion: gateway.networking.x-k8s.io/v1alpha1
    kind: XBackendTrafficPolicy
    status: { ancestors: [{ conditions: [Accepted=True:Accepted@2] }] }

- healthy:
    apiVersion: gateway.networking.x-k8s.io/v1alpha1
    kind: XMesh
    status: { conditions: [Accepted=True:Accepted@2] }
