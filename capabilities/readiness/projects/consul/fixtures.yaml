- healthy:
    apiVersion: consul.hashicorp.com/v1alpha1
    kind: ServiceDefaults
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { protocol: http }
    status:
      conditions: [{ type: Synced, status: "True" }]
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Synced condition
  broken:
    - why: the controller reports a fault
      with:
        { status: { conditions: [{ type: Synced, status: "False", reason: ConsulAgentError }] } }
      says: ConsulAgentError

- healthy:
    apiVersion: consul.hashicorp.com/v1alpha1
    kind: PeeringDialer
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { peer: { secret: { name: token } } }
    status:
      latestPeeringVersion: 1
      secret: { name: token }
      conditions: [{ type: Synced, status: "True" }]
  stale:
    - why: a new version is asked for
      with: { metadata: { annotations: { consul.hashicorp.com/peering-version: "2" } } }
      says: not been handled
    - why: it names another secret
      with: { spec: { peer: { secret: { name: next } } } }
      says: is next
  alsoHealthy:
    - why: the version is handled
      with: { metadata: { annotations: { consul.hashicorp.com/peering-version: "1" } } }

- healthy:
    apiVersion: consul.hashicorp.com/v1alpha1
    kind: TerminatingGateway
    status: { conditions: [Synced=True, ConsulACLsSynced=True] }
  broken:
    - why: its ACLs were not set
      with: { status.conditions: [Synced=True, ConsulACLsSynced=False] }
      says: ConsulACLsSynced

- healthy:
    apiVersion: consul.hashicorp.com/v1alpha1
    kind: GatewayPolicy
    status: { conditions: [Accepted=True:Accepted@2, ResolvedRefs=True@2] }

- healthy:
    apiVersion: consul.hashicorp.com/v1alpha1
    kind: RouteTLSSDSFilter
