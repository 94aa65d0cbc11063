- healthy:
    apiVersion: gateway.kgateway.dev/v1alpha1
    kind: TrafficPolicy
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { targetRefs: [{ kind: HTTPRoute, name: shop }] }
    status:
      ancestors:
        [
          {
            ancestorRef: { name: edge },
            conditions: [Accepted=True:Valid@2, Attached=True:Attached@2],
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
    - why: another policy wins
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
                        { type: Accepted, status: "True", observedGeneration: 2 },
                        {
                          type: Attached,
                          status: "False",
                          reason: Overridden,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: Overridden
    - why: a part is invalid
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
                          status: "True",
                          reason: PartiallyValid,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: PartiallyValid

- healthy:
    apiVersion: agentgateway.dev/v1alpha1
    kind: AgentgatewayPolicy
    status: { ancestors: [{ conditions: [Accepted=True:Valid@2, Attached=True:Attached@2] }] }

- healthy:
    apiVersion: gateway.kgateway.dev/v1alpha1
    kind: Backend
    status: { conditions: [Accepted=True:Accepted@2] }

- healthy:
    apiVersion: agentgateway.dev/v1alpha1
    kind: AgentgatewayBackend
    status: { conditions: [Accepted=True:Accepted@2] }

- healthy:
    apiVersion: gateway.kgateway.dev/v1alpha1
    kind: DirectResponse

- healthy:
    apiVersion: gateway.kgateway.dev/v1alpha1
    kind: Backend
    spec: { aws: { ec2: {} } }
    status: { conditions: [Accepted=True:Accepted@2, EndpointsDiscovered=True:Discovered@2] }
  broken:
    - why: it cannot list its instances
      with:
        status.conditions: [Accepted=True:Accepted@2, EndpointsDiscovered=False:CredentialError@2]
      says: CredentialError
