- healthy:
    apiVersion: cilium.io/v2
    kind: CiliumNetworkPolicy
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { endpointSelector: {} }
    status:
      conditions: [{ type: Valid, status: "True" }]
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Valid condition
  broken:
    - why: the controller reports a fault
      with: { status: { conditions: [{ type: Valid, status: "False", reason: Invalid }] } }
      says: Invalid

- healthy:
    apiVersion: cilium.io/v2
    kind: CiliumLoadBalancerIPPool
    metadata: { name: shop, generation: 2 }
    spec: { blocks: [{ cidr: "192.0.2.0/24" }] }
    status:
      conditions:
        [
          { type: cilium.io/PoolConflict, status: "False", observedGeneration: 1 },
          { type: cilium.io/IPsTotal, status: Unknown, observedGeneration: 2 },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no conditions
  broken:
    - why: it overlaps another pool
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: cilium.io/PoolConflict,
                    status: "True",
                    reason: cidr_overlap,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: cidr_overlap

- healthy:
    apiVersion: cilium.io/v2
    kind: CiliumBGPClusterConfig
    metadata: { name: shop, generation: 2 }
    spec: { bgpInstances: [{ name: rack }] }
    status:
      conditions: [{ type: cilium.io/NoMatchingNode, status: "False", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it selects no node
      with:
        {
          status:
            {
              conditions:
                [{ type: cilium.io/NoMatchingNode, status: "True", observedGeneration: 2 }],
            },
        }
      says: NoMatchingNode

- healthy:
    apiVersion: cilium.io/v2alpha1
    kind: CiliumL2AnnouncementPolicy
    metadata: { name: shop, generation: 2 }
    spec: { loadBalancerIPs: true }
  broken:
    - why: its selector is wrong
      with: { status: { conditions: [{ type: io.cilium/bad-service-selector, status: "True" }] } }
      says: bad-service-selector

- healthy:
    apiVersion: cilium.io/v2
    kind: CiliumBGPPeerConfig
    spec: { authSecretRef: rack }
    status: { conditions: [cilium.io/MissingAuthSecret=False@2] }
  alsoHealthy:
    - why: it needs no Secret
      with: { spec.authSecretRef: null, status: null }
  stale:
    - why: its Secret is not checked yet
      with: { status: null }
      says: no conditions
  broken:
    - why: its Secret is missing
      with: { status.conditions: [cilium.io/MissingAuthSecret=True@2] }
      says: MissingAuthSecret

- healthy:
    apiVersion: cilium.io/v2
    kind: CiliumBGPNodeConfig
    status: { bgpInstances: [{ peers: [{ peeringState: established }] }] }
  broken:
    - why: a peer does not answer
      with: { status.bgpInstances: [{ peers: [{ peeringState: active }] }] }
      says: active

- healthy:
    apiVersion: cilium.io/v2alpha1
    kind: CiliumGatewayClassConfig
    status: { conditions: [Accepted=True:Accepted@2] }

- healthy:
    apiVersion: cilium.io/v2
    kind: CiliumEndpoint
    status: { state: ready }
