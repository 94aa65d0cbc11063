project: Sveltos
rules:
  - kinds: ClusterSummary.config.projectsveltos.io
    evidence:
      level: controller
      repository: projectsveltos/addon-controller
      path: controllers/clustersummary_deployer.go
      commit: "60c635803577"
    checks:
      - each: status.featureSummaries
        checks:
          - field: status.status
            in: [Provisioned, Removed]
      - named: everyFeature
      - eachIfAny: status.helmReleaseSummaries
        checks:
          - field: status.status
            in: Managing
    waives:
      generation: Its status records no generation.

  # Its status lists the clusters that match, whether or not anything was deployed to them.
  - kinds: ClusterProfile,Profile.config.projectsveltos.io
    evidence:
      level: controller
      repository: projectsveltos/addon-controller
      path: controllers/profile_utils.go
      commit: "60c635803577"
    checks:
      - reportedElsewhere: its ClusterSummary objects

  - kinds: SveltosCluster.lib.projectsveltos.io
    evidence:
      level: controller
      repository: projectsveltos/sveltoscluster-manager
      path: controllers/sveltoscluster_controller.go
      commit: "0338afc5d15b"
    checks:
      - field: status.ready
        in: true
      - fieldIfSet: status.connectionStatus
        in: Healthy
      # It stays Healthy until several attempts in a row have failed.
      - fieldNot: status.failureMessage
    waives:
      generation: Its status records no generation.

  - kinds: EventSource,HealthCheck,DebuggingConfiguration.lib.projectsveltos.io
    evidence:
      level: docs
      repository: projectsveltos/libsveltos
      path: api/v1beta1
    checks: []
