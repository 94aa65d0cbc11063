project: k3s
rules:
  # Its status says that a Job was created, and stays so while that Job runs or keeps failing.
  - kinds: HelmChart.helm.cattle.io
    evidence:
      level: controller
      repository: k3s-io/helm-controller
      path: pkg/controllers/chart/chart.go
      commit: "21a911f86f91"
    checks:
      - isNot: Failed
      - reportedElsewhere: the Job in its status.jobName

  - kinds: HelmChartConfig.helm.cattle.io
    evidence:
      level: controller
      repository: k3s-io/helm-controller
      path: pkg/controllers/chart/chart.go
      commit: "21a911f86f91"
    checks: []

  - kinds: Plan.upgrade.cattle.io
    evidence:
      level: controller
      repository: rancher/system-upgrade-controller
      path: pkg/upgrade/handle_upgrade.go
      commit: "d357e2302999"
    checks:
      - isIfPresent: Validated
      - is: LatestResolved
      - named: versionResolved
      - named: noneApplying
      - is: Complete
    waives:
      generation: Its status records no generation.
