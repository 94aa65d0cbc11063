- healthy:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: SecurityPolicy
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
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyProxy
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { provider: { type: Kubernetes } }

- healthy:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: Backend
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { endpoints: [{ fqdn: { hostname: example.com, port: 443 } }] }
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
                [{ type: Accepted, status: "False", reason: Invalid, observedGeneration: 2 }],
            },
        }
      says: Invalid
    - why: it is refused under the type Invalid
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: Invalid,
                    status: "False",
                    reason: Accepted,
                    message: bad hostname,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: bad hostname
  alsoHealthy:
    - why: it is accepted under the type Invalid
      with:
        {
          status:
            {
              conditions:
                [{ type: Invalid, status: "True", reason: Accepted, observedGeneration: 2 }],
            },
        }

- healthy:
    apiVersion: gateway.envoyproxy.io/v1alpha1
    kind: EnvoyPatchPolicy
    status: { ancestors: [{ conditions: [Accepted=True@2, Programmed=True@2] }] }
  stale:
    - why: its patches are not tried yet
      with: { status.ancestors: [{ conditions: [Accepted=True@2] }] }
      says: no Programmed condition

- healthy:
    apiVersion: aigateway.envoyproxy.io/v1alpha1
    kind: AIGatewayRoute
    status: { conditions: [Accepted=True:ReconciliationSucceeded] }
  broken:
    - why: it is refused
      with: { status.conditions: [NotAccepted=False:ReconciliationFailed] }
      says: ReconciliationFailed
