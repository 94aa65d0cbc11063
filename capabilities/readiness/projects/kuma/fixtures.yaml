- healthy:
    apiVersion: kuma.io/v1alpha1
    kind: MeshTimeout
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { targetRef: { kind: Mesh } }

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
