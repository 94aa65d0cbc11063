- healthy:
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: ContentSecurityPolicy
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
    apiVersion: microgateway.airlock.com/v1alpha1
    kind: Limits
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { request: {} }
