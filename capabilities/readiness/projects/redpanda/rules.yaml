project: Redpanda
rules:
  # Ready is True as soon as any traffic is served. LicenseValid is False without a license.
  - kinds: Redpanda,StretchCluster.cluster.redpanda.com
    evidence:
      level: docs
      repository: redpanda-data/redpanda-operator
      path: operator/statuses.yaml
    checks:
      - pausedByAnnotation: cluster.redpanda.com/managed
        value: "false"
      - is: Ready
      - isIfPresent: [Healthy, ResourcesSynced, Quiesced, Stable]

  - kinds: NodePool.cluster.redpanda.com
    evidence:
      level: docs
      repository: redpanda-data/redpanda-operator
      path: operator/api/redpanda/v1alpha2
    checks:
      - is: Stable

  - kinds: Topic.cluster.redpanda.com
    evidence:
      level: docs
      repository: redpanda-data/redpanda-operator
      path: operator/api/redpanda/v1alpha2
    checks:
      - is: Ready

  - kinds: User,Schema,Role,RedpandaRole,Group,ShadowLink.cluster.redpanda.com
    evidence:
      level: docs
      repository: redpanda-data/redpanda-operator
      path: operator/api/redpanda/v1alpha2
    checks:
      - is: Synced

  - kinds: Console.cluster.redpanda.com
    evidence:
      level: docs
      repository: redpanda-data/redpanda-operator
      path: operator/api/redpanda/v1alpha2
    checks:
      - counts: [status.readyReplicas, status.updatedReplicas]
        wanted: status.replicas

  - kinds: Cluster.redpanda.vectorized.io
    evidence:
      level: docs
      repository: redpanda-data/redpanda-operator
      path: operator/api/vectorized/v1alpha1
    checks:
      - isIfPresent: [ClusterConfigured, OperatorQuiescent]
      - fieldNot: status.restarting
        in: true
      - when: { has: spec.replicas }
        then:
          - counts: status.readyReplicas
            wanted: spec.replicas
        else:
          - counts: status.readyReplicas
            wanted: status.replicas
