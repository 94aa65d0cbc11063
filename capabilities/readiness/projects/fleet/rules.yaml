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
      level: docs
      repository: rancher/fleet
      path: pkg/apis/fleet.cattle.io/v1alpha1/gitrepo_types.go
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
      level: docs
      repository: rancher/fleet
      path: pkg/apis/fleet.cattle.io/v1alpha1/status.go
    checks:
      - *ready
      - *onClusters

  - kinds: Bundle.fleet.cattle.io
    evidence:
      level: docs
      repository: rancher/fleet
      path: pkg/apis/fleet.cattle.io/v1alpha1
    checks:
      - *ready
      - atLeast: status.summary.desiredReady
        wanted: 1
      - atLeast: status.summary.ready
        wanted: status.summary.desiredReady

  - kinds: BundleDeployment.fleet.cattle.io
    evidence:
      level: docs
      repository: rancher/fleet
      path: pkg/apis/fleet.cattle.io/v1alpha1
    checks:
      - same: [status.appliedDeploymentID, spec.deploymentID]
      - *ready
      - field: status.ready
        in: true
      - field: status.nonModified
        in: true

  - kinds: Cluster.fleet.cattle.io
    evidence:
      level: docs
      repository: rancher/fleet
      path: pkg/apis/fleet.cattle.io/v1alpha1
    checks:
      - *ready
      - fieldNot: status.display.state
        in: WaitCheckIn
      - atLeast: status.summary.ready
        wanted: status.summary.desiredReady

  - kinds: ClusterGroup.fleet.cattle.io
    evidence:
      level: docs
      repository: rancher/fleet
      path: pkg/apis/fleet.cattle.io/v1alpha1
    checks:
      - *ready
      - atLeast: status.summary.ready
        wanted: status.summary.desiredReady

  - kinds: ClusterRegistrationToken.fleet.cattle.io
    evidence:
      level: docs
      repository: rancher/fleet
      path: pkg/apis/fleet.cattle.io/v1alpha1
    checks:
      - field: status.secretName

  - kinds: GitRepoRestriction,BundleNamespaceMapping.fleet.cattle.io
    evidence:
      level: docs
      repository: rancher/fleet
      path: pkg/apis/fleet.cattle.io/v1alpha1
    checks: []
