project: Scylla Operator
rules:
  - kinds: ScyllaCluster.scylla.scylladb.com
    evidence:
      level: docs
      repository: scylladb/scylla-operator
      path: pkg/controller/scyllacluster/status.go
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
      level: docs
      repository: scylladb/scylla-operator
      path: pkg/api/scylla/v1alpha1
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available

  - kinds: ScyllaOperatorConfig,ScyllaDBManagerTask.scylla.scylladb.com
    evidence:
      level: docs
      repository: scylladb/scylla-operator
      path: pkg/api/scylla/v1alpha1
    checks:
      - named: observed
      - isNot: [Degraded, Progressing]
