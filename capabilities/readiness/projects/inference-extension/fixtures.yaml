- healthy:
    apiVersion: inference.networking.k8s.io/v1
    kind: InferencePool
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { targetPorts: [{ number: 8000 }] }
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
  broken:
    - why: its picker is missing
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
                          reason: InvalidExtensionRef,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: InvalidExtensionRef

- healthy:
    apiVersion: inference.networking.x-k8s.io/v1alpha2
    kind: InferencePool
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { targetPortNumber: 8000 }
    status:
      parent:
        [
          {
            parentRef: { name: default, kind: Status },
            conditions: [{ type: Accepted, status: Unknown, reason: Pending }],
          },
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
    - why: it has only the placeholder
      with:
        {
          status:
            {
              parent:
                [
                  {
                    parentRef: { name: default, kind: Status },
                    conditions: [{ type: Accepted, status: Unknown, reason: Pending }],
                  },
                ],
            },
        }
      says: is empty

- healthy:
    apiVersion: inference.networking.x-k8s.io/v1alpha2
    kind: InferenceObjective
    spec: { poolRef: { name: shop } }
