- healthy:
    apiVersion: policy.linkerd.io/v1beta3
    kind: Server
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { port: http }

- healthy:
    apiVersion: policy.linkerd.io/v1beta3
    kind: HTTPRoute
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { parentRefs: [{ name: shop, kind: Service, port: 80 }] }
    status:
      parents:
        [
          {
            parentRef: { name: shop, kind: Service, namespace: web, port: 80 },
            conditions: [{ type: Accepted, status: "True" }],
          },
        ]
  stale:
    - why: its parent was changed
      with: { spec: { parentRefs: [{ name: shop, kind: Server }] } }
      says: has not answered
  broken:
    - why: its parent is missing
      with:
        {
          status:
            {
              parents:
                [
                  {
                    parentRef: { name: shop },
                    conditions: [{ type: Accepted, status: "False", reason: NoMatchingParent }],
                  },
                ],
            },
        }
      says: NoMatchingParent

- healthy:
    apiVersion: policy.linkerd.io/v1alpha1
    kind: EgressNetwork
    status: { conditions: [Accepted=True:Accepted] }

- healthy:
    apiVersion: workload.linkerd.io/v1beta1
    kind: ExternalWorkload
    status: { conditions: [Ready=True] }

- healthy:
    apiVersion: multicluster.linkerd.io/v1alpha3
    kind: Link
    status: { mirrorServices: [{ conditions: [Mirrored=True] }] }
  alsoHealthy:
    - why: nothing is exported
      with: { status: null }
  broken:
    - why: a service is not mirrored
      with: { status.mirrorServices: [{ conditions: [Mirrored=False] }] }
      says: Mirrored
