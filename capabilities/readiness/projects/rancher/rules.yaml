project: Rancher
shared:
  # Ready stays True during an upgrade, while Updated is Unknown.
  - &upToDate
    all:
      - is: Ready
      - isIfPresent: [Provisioned, Updated, Connected]
rules:
  - kinds: Cluster.provisioning.cattle.io
    evidence:
      level: docs
      repository: rancher/rancher
      path: pkg/apis/provisioning.cattle.io/v1/cluster_types.go
    checks:
      - *upToDate
      - isNot: [Stalled, Reconciling]

  - kinds: Cluster.management.cattle.io
    evidence:
      level: docs
      repository: rancher/rancher
      path: pkg/apis/management.cattle.io/v3/cluster_types.go
    checks:
      - *upToDate

  - kinds: "*.rke-machine-config.cattle.io"
    evidence:
      level: docs
      repository: rancher/rancher
      path: pkg/controllers/capr/dynamicschema
    checks: []
