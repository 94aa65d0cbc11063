- healthy:
    apiVersion: networking.gke.io/v1
    kind: ManagedCertificate
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { domains: [shop.example.com] }
    status:
      certificateStatus: Active
      domainStatus: [{ domain: shop.example.com, status: Active }]
  stale:
    - why: a domain was added
      with: { spec: { domains: [shop.example.com, www.example.com] } }
      says: out of date
  broken:
    - why: its domain does not resolve
      with:
        {
          status:
            {
              certificateStatus: Provisioning,
              domainStatus: [{ domain: shop.example.com, status: FailedNotVisible }],
            },
        }
      says: shop.example.com is FailedNotVisible
    - why: Google gave up
      with: { status: { certificateStatus: ProvisioningFailedPermanently } }
      state: Failed
      says: Permanently
  alsoHealthy:
    - why: its domain ends in a dot
      with: { spec: { domains: [shop.example.com.] } }

- healthy:
    apiVersion: networking.gke.io/v1
    kind: HealthCheckPolicy
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { targetRef: { kind: Service, name: shop } }
    status:
      conditions: [{ type: Attached, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Accepted
  broken:
    - why: its target is missing
      with:
        { status: { conditions: [{ type: Attached, status: "False", reason: TargetNotFound }] } }
      says: TargetNotFound
    - why: one Gateway refuses it
      with:
        {
          status:
            {
              ancestors:
                [
                  {
                    ancestorRef: { name: edge },
                    conditions:
                      [
                        {
                          type: Attached,
                          status: "False",
                          reason: Conflicted,
                          observedGeneration: 2,
                        },
                      ],
                  },
                ],
            },
        }
      says: Conflicted
  alsoHealthy:
    - why: it reports for each Gateway
      with:
        {
          status:
            {
              conditions: null,
              ancestors:
                [
                  {
                    ancestorRef: { name: edge },
                    conditions: [{ type: Attached, status: "True", observedGeneration: 2 }],
                  },
                ],
            },
        }

- healthy:
    apiVersion: cloud.google.com/v1
    kind: BackendConfig
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { timeoutSec: 40 }

- healthy:
    apiVersion: networking.gke.io/v1
    kind: ServiceAttachment
    status: { serviceAttachmentURL: projects/p/regions/r/serviceAttachments/a }

- healthy:
    apiVersion: networking.gke.io/v1beta1
    kind: ServiceNetworkEndpointGroup
    status: { conditions: [Initialized=True, Synced=True] }

- healthy:
    apiVersion: networking.gke.io/v1
    kind: GCPTrafficExtension
    status: { ancestors: [{ conditions: [Accepted=True@2, ResolvedRefs=True@2] }] }

- healthy:
    apiVersion: networking.gke.io/v1
    kind: GCPSessionAffinityFilter

- healthy:
    apiVersion: networking.gke.io/v1
    kind: MultiClusterIngress
    status: { VIP: 192.0.2.1 }

- healthy:
    apiVersion: net.gke.io/v1
    kind: ServiceExport
    status: { conditions: [Initialized=True, Exported=True] }
