project: CockroachDB
rules:
  # Finished only means that no action of the operator has failed. No field counts ready nodes.
  - kinds: CrdbCluster.crdb.cockroachlabs.com
    evidence:
      level: controller
      repository: cockroachdb/cockroach-operator
      path: pkg/controller/cluster_controller.go
      commit: "f019f0eb00ec0b4bbb248bc872c301d994484fef"
    checks:
      - pausedByLabel: crdb.io/skip-reconcile
        value: "true"
      - field: status.clusterStatus
        in: Finished
      - is: Initialized
      - isIfPresent: CrdbVersionChecked
      - sameIfSet: [status.version, spec.cockroachDBVersion]
      - sameIfSet: [status.crdbcontainerimage, spec.image.name]
    waives:
      generation: Its controller records no generation.
