- healthy:
    apiVersion: tailscale.com/v1alpha1
    kind: Connector
    metadata: { name: shop, generation: 2 }
    spec: { exitNode: true }
    status:
      devices: [{ hostname: shop.example.ts.net }]
      conditions: [{ type: ConnectorReady, status: "True", observedGeneration: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no ConnectorReady condition
  broken:
    - why: the controller reports a fault
      with:
        {
          status:
            {
              conditions:
                [
                  {
                    type: ConnectorReady,
                    status: "False",
                    reason: ConnectorCreationFailed,
                    observedGeneration: 2,
                  },
                ],
            },
        }
      says: ConnectorCreationFailed
    - { why: one of two has logged in, with: { spec.replicas: 2 }, says: joined the tailnet }

- healthy:
    apiVersion: tailscale.com/v1alpha1
    kind: Connector
    spec: { exitNode: true, replicas: 0 }
    status: { conditions: [ConnectorReady=True:ConnectorCreated@2] }
  alsoHealthy:
    - why: its release lists no devices
      with: { spec.replicas: 1, status.hostname: shop.example.ts.net }
  broken:
    - { why: its pod has not logged in, with: { spec.replicas: 1 }, says: joined the tailnet }

- healthy:
    apiVersion: tailscale.com/v1alpha1
    kind: ProxyClass
    status: { conditions: [ProxyClassReady=True:ProxyClassValid@2] }

- healthy:
    apiVersion: tailscale.com/v1alpha1
    kind: ProxyGroup
    status: { conditions: [ProxyGroupAvailable=True, ProxyGroupReady=True:ProxyGroupReady@2] }

- healthy:
    apiVersion: tailscale.com/v1alpha1
    kind: Recorder
    spec: { enableUI: true }
    status:
      {
        devices: [{ hostname: rec.example.ts.net }],
        conditions: [RecorderReady=True:RecorderCreated@2],
      }
  broken:
    - why: its pod has not logged in
      with: { status.devices: [] }
      says: joined the tailnet

- healthy:
    apiVersion: tailscale.com/v1alpha1
    kind: DNSConfig
    status: { conditions: [NameserverReady=True:NameserverCreated@2] }

- healthy:
    apiVersion: tailscale.com/v1alpha1
    kind: Tailnet
    status: { conditions: [TailnetReady=True@2] }

- healthy:
    apiVersion: tailscale.com/v1alpha1
    kind: PeerRelay
    status: { conditions: [PeerRelayReady=True@2] }
