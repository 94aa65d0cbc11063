project: Pravega ZooKeeper Operator
rules:
  - kinds: ZookeeperCluster.zookeeper.pravega.io
    evidence:
      level: docs
      repository: pravega/zookeeper-operator
      path: api/v1beta1/status.go
    checks:
      - isNot: [Error, Upgrading]
      - is: PodsReady
      - counts: status.readyReplicas
        wanted: spec.replicas
      - sameIfSet: [status.currentVersion, spec.image.tag]
