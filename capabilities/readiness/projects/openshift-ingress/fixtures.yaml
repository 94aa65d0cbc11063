- healthy:
    apiVersion: route.openshift.io/v1
    kind: Route
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { host: shop.example.com }
    status:
      ingress: [{ host: shop.example.com, conditions: [{ type: Admitted, status: "True" }] }]
  stale:
    - why: its host was changed
      with: { spec: { host: www.example.com } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: is empty
  broken:
    - why: its host is taken
      with:
        {
          status:
            {
              ingress:
                [
                  {
                    host: shop.example.com,
                    conditions: [{ type: Admitted, status: "False", reason: HostAlreadyClaimed }],
                  },
                ],
            },
        }
      says: HostAlreadyClaimed
  alsoHealthy:
    - why: it asks for a subdomain
      with: { spec: { host: null, subdomain: shop } }

- healthy:
    apiVersion: operator.openshift.io/v1
    kind: IngressController
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { replicas: 2 }
    status:
      observedGeneration: 2
      availableReplicas: 2
      conditions:
        [
          { type: Admitted, status: "True" },
          { type: Available, status: "True" },
          { type: Degraded, status: "False" },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: an edit was refused
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Admitted, status: "False", reason: Invalid },
                  { type: Available, status: "True" },
                ],
            },
        }
      says: Admitted=False
    - why: a replica is down
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "True" },
                  { type: DeploymentReplicasAllAvailable, status: "False" },
                ],
            },
        }
      says: AllAvailable

- healthy:
    apiVersion: operator.openshift.io/v1
    kind: IngressController
    status:
      {
        observedGeneration: 2,
        conditions: [Available=True, DNSManaged=False, DNSReady=Unknown:UnmanagedDNS],
      }
  broken:
    - why: its canary route has begun to fail
      with: { status.conditions: [Available=True, Degraded=False, CanaryChecksSucceeding=False] }
      says: Canary
