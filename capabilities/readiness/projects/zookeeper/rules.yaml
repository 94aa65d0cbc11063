project: Pravega ZooKeeper Operator
rules:
  - kinds: ZookeeperCluster.zookeeper.pravega.io
    evidence:
      level: controller
      repository: pravega/zookeeper-operator
      path: controllers/zookeepercluster_controller.go
      commit: "462635bcc436"
    checks:
      - isNot: [Error, Upgrading]
      - is: PodsReady
      - counts: status.readyReplicas
        wanted: spec.replicas
      - sameIfSet: [status.currentVersion, spec.image.tag]
    waives:
      generation: Its status does not record the generation.
