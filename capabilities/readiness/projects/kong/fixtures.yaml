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
