project: Scylla Operator
rules:
  - kinds: ScyllaCluster.scylla.scylladb.com
    evidence:
      level: controller
      repository: scylladb/scylla-operator
      path: pkg/controller/scyllacluster/sync.go
      commit: "adefed4ef914"
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available
      - eachValue: status.racks
        checks:
          - fieldNot: status.stale
            in: true
          - counts: status.readyMembers
            wanted: status.members

  - kinds: ScyllaDBCluster,ScyllaDBDatacenter,ScyllaDBMonitoring,NodeConfig,RemoteKubernetesCluster.scylla.scylladb.com
    evidence:
      level: controller
      repository: scylladb/scylla-operator
      path: pkg/controllerhelpers/sync.go
      commit: "adefed4ef914"
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available

  - kinds: ScyllaOperatorConfig,ScyllaDBManagerTask.scylla.scylladb.com
    evidence:
      level: controller
      repository: scylladb/scylla-operator
      path: pkg/controller/scylladbmanagertask/sync.go
      commit: "adefed4ef914"
    checks:
      - named: observed
      - isNot: [Degraded, Progressing]
