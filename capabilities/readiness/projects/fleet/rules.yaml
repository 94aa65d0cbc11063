project: Rancher Fleet
shared:
  # Stalled is not terminal: Fleet goes on polling.
  - &ready
    all:
      - isNot: [Stalled, Reconciling]
      - heldBy: Accepted=False
      - is: Ready
  # Ready is also True while there is no bundle or no cluster yet, at 0 of 0.
  - &onClusters
    all:
      - atLeast: status.desiredReadyClusters
        wanted: 1
      - atLeast: status.readyClusters
        wanted: status.desiredReadyClusters
      - atLeast: status.summary.ready
        wanted: status.summary.desiredReady
rules:
  - kinds: GitRepo.fleet.cattle.io
    evidence:
      level: controller
      repository: rancher/fleet
      path: internal/cmd/controller/gitops/reconciler/status_controller.go
      commit: "3b2c622ce176"
    checks:
      - *ready
      - heldBy: GitPolling=False
      - when: { has: status.gitJobStatus }
        then:
          - field: status.gitJobStatus
            in: Current
      - *onClusters

  - kinds: HelmOp.fleet.cattle.io
    evidence:
      level: controller
      repository: rancher/fleet
      path: internal/cmd/controller/helmops/reconciler/helmop_status.go
      commit: "3b2c622ce176"
    checks:
      - *ready
      - heldBy: Polled=False
      - *onClusters
    waives:
      generation: Its status records no generation.

  - kinds: Bundle.fleet.cattle.io
    evidence:
      level: controller
      repository: rancher/fleet
      path: internal/cmd/controller/reconciler/bundle_controller.go
      commit: "3b2c622ce176"
    checks:
      - *ready
      - atLeast: status.summary.desiredReady
        wanted: 1
      - atLeast: status.summary.ready
        wanted: status.summary.desiredReady

  - kinds: BundleDeployment.fleet.cattle.io
    evidence:
      level: controller
      repository: rancher/fleet
      path: internal/cmd/agent/deployer/monitor/updatestatus.go
      commit: "3b2c622ce176"
    checks:
      - same: [status.appliedDeploymentID, spec.deploymentID]
      - *ready
      - field: status.ready
        in: true
      - field: status.nonModified
        in: true
      - isIfPresent: [Installed, Deployed, Monitored]
    waives:
      generation: It records the deploymentID instead.

  - kinds: Cluster.fleet.cattle.io
    evidence:
      level: controller
      repository: rancher/fleet
      path: internal/cmd/controller/reconciler/cluster_controller.go
      commit: "3b2c622ce176"
    checks:
      - *ready
      - fieldNot: status.display.state
        in: WaitCheckIn
      - atLeast: status.summary.ready
        wanted: status.summary.desiredReady
    waives:
      generation: Its status records no generation.

  - kinds: ClusterGroup.fleet.cattle.io
    evidence:
      level: controller
      repository: rancher/fleet
      path: internal/cmd/controller/reconciler/clustergroup_controller.go
      commit: "3b2c622ce176"
    checks:
      - *ready
      - atLeast: status.summary.ready
        wanted: status.summary.desiredReady
    waives:
      generation: Its status records no generation.

  - kinds: ClusterRegistrationToken.fleet.cattle.io
    evidence:
      level: controller
      repository: rancher/fleet
      path: internal/cmd/controller/agentmanagement/controllers/clusterregistrationtoken/handler.go
      commit: "3b2c622ce176"
    checks:
      - field: status.secretName
    waives:
      generation: Its status records no generation.

  - kinds: GitRepoRestriction,BundleNamespaceMapping.fleet.cattle.io
    evidence:
      level: docs
      repository: rancher/fleet
      path: pkg/apis/fleet.cattle.io/v1alpha1
    checks: []
