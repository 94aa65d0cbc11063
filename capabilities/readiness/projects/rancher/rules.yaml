project: Rancher
shared:
  # Ready stays True during an upgrade, while Updated or Upgraded is Unknown.
  - &upToDate
    all:
      - is: Ready
      # Pending and Waiting are steps too: Unknown while under way, and True once done.
      - isIfPresent: [Provisioned, Updated, Upgraded, Connected, Pending, Waiting]
rules:
  - kinds: Cluster.provisioning.cattle.io
    evidence:
      level: controller
      repository: rancher/rancher
      path: pkg/controllers/provisioningv2/provisioningcluster/controller.go
      commit: "59bd052e4455"
    checks:
      - *upToDate
      - isNot: [Stalled, Reconciling]

  - kinds: Cluster.management.cattle.io
    evidence:
      level: controller
      repository: rancher/rancher
      path: pkg/controllers/managementuser/healthsyncer/healthsyncer.go
      commit: "59bd052e4455"
    checks:
      - *upToDate
    waives:
      generation: Its status records no generation.

  - kinds: "*.rke-machine-config.cattle.io"
    evidence:
      level: docs
      repository: rancher/rancher
      path: pkg/controllers/capr/dynamicschema
    checks: []
