- healthy:
    apiVersion: openfaas.com/v1
    kind: Function
    metadata: { name: shop, generation: 2 }
    spec: { name: shop }
    status:
      conditions: [{ type: Ready, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: no replica is up
      with:
        {
          status:
            { conditions: [{ type: Ready, status: "True" }, { type: Healthy, status: "False" }] },
        }
      says: Healthy=False
    - why: a Secret is missing
      with: { status: { conditions: [{ type: Stalled, status: "True", reason: SecretMissing }] } }
      says: SecretMissing
