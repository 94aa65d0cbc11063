- healthy:
    apiVersion: zookeeper.pravega.io/v1beta1
    kind: ZookeeperCluster
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 3, image: { tag: 0.2.14 } }
    status:
      readyReplicas: 3
      currentVersion: 0.2.14
      conditions:
        - { type: PodsReady, status: "True" }
        - { type: Upgrading, status: "False" }
        - { type: Error, status: "False" }
  stale:
    - { why: it was scaled, with: { spec: { replicas: 5 } }, says: wanted 5 }
    - { why: it has a new image, with: { spec: { image: { tag: 0.2.15 } } }, says: 0.2.15 }
  broken:
    - why: an upgrade failed
      with: { status: { conditions: [{ type: Error, status: "True", reason: UpgradeFailed }] } }
      says: UpgradeFailed
