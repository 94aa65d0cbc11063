- healthy:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: ClientSettingsPolicy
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
    apiVersion: gateway.nginx.org/v1alpha1
    kind: SnippetsFilter
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { snippets: [{ context: http, value: "gzip on;" }] }
    status:
      controllers: [{ conditions: [{ type: Accepted, status: "True", observedGeneration: 2 }] }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it is refused
      with:
        {
          status:
            {
              controllers:
                [
                  {
                    conditions:
                      [{ type: Accepted, status: "False", reason: Invalid, observedGeneration: 2 }],
                  },
                ],
            },
        }
      says: Invalid

- healthy:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: NginxGateway
    status: { conditions: [Valid=True:Valid@2] }

- healthy:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: ExternalLoadBalancer
    status: { controllers: [{ conditions: [Accepted=True:Accepted@2] }] }

- healthy:
    apiVersion: gateway.nginx.org/v1alpha1
    kind: WAFPolicy
    status: { ancestors: [{ conditions: [Accepted=True@2, Programmed=True:Programmed@2] }] }
  alsoHealthy:
    - why: it has a newer bundle
      with:
        { status.ancestors: [{ conditions: [Accepted=True@2, Programmed=True:BundleUpdated@2] }] }
  broken:
    - why: its bundle cannot be fetched
      with:
        {
          status.ancestors:
            [{ conditions: [Accepted=True@2, Programmed=True:StaleBundleWarning@2] }],
        }
      says: StaleBundleWarning
