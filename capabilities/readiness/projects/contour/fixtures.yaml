- healthy:
    apiVersion: projectcontour.io/v1
    kind: HTTPProxy
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { virtualhost: { fqdn: shop.example.com } }
    status:
      currentStatus: valid
      conditions: [{ type: Valid, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it has the default status
      with: { status: { currentStatus: NotReconciled, conditions: null } }
      says: NotReconciled
  broken:
    - why: its service is missing
      with:
        {
          status:
            {
              currentStatus: invalid,
              conditions:
                [
                  {
                    type: Valid,
                    status: "False",
                    reason: ErrorPresent,
                    observedGeneration: 2,
                    errors: [{ reason: ServiceUnresolvedReference, message: no service web/shop }],
                  },
                ],
            },
        }
      says: no service web/shop

- healthy:
    apiVersion: projectcontour.io/v1
    kind: TLSCertificateDelegation
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { delegations: [{ secretName: tls, targetNamespaces: ["*"] }] }

- healthy:
    apiVersion: projectcontour.io/v1alpha1
    kind: ExtensionService
    status: { conditions: [Valid=True:Valid@2] }
