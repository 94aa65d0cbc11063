- healthy:
    apiVersion: gateway.solo.io/v1
    kind: VirtualService
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { virtualHost: { domains: [shop.example.com] } }
    status:
      statuses: { edge: { state: Accepted } }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: not set
  broken:
    - why: a second installation rejects it
      with: { status: { statuses: { inner: { state: Rejected, reason: domain conflict } } } }
      says: "inner: status.state is Rejected (domain conflict)"
  alsoHealthy:
    - why: "it has the old, single status"
      with: { status: { statuses: null, state: 1 } }

- healthy:
    apiVersion: gloo.solo.io/v1
    kind: Upstream
    status: { statuses: { edge: { state: Accepted, reportedBy: gloo } } }
  broken:
    - why: it has a warning
      with: { status.statuses.edge.state: Warning }
      says: Warning

- healthy:
    apiVersion: enterprise.gloo.solo.io/v1
    kind: AuthConfig
    status: { statuses: { edge: { state: Accepted, reportedBy: gloo } } }

- healthy:
    apiVersion: graphql.gloo.solo.io/v1beta1
    kind: GraphQLApi
    status: { statuses: { edge: { state: Accepted, reportedBy: gloo } } }

- healthy:
    apiVersion: ratelimit.solo.io/v1alpha1
    kind: RateLimitConfig
    status: { state: ACCEPTED, observedGeneration: 2 }
  broken:
    - why: it is refused
      with: { status.state: REJECTED }
      says: REJECTED
