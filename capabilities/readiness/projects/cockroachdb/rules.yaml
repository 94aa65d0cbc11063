project: CockroachDB
rules:
  # Finished only means that no action of the operator has failed. No field counts ready nodes.
  - kinds: CrdbCluster.crdb.cockroachlabs.com
    evidence:
      level: docs
      repository: cockroachdb/cockroach-operator
      path: pkg/clusterstatus/clusterstatus.go
    checks:
      - field: status.clusterStatus
        in: Finished
      - is: Initialized
      - sameIfSet: [status.version, spec.cockroachDBVersion]
      - sameIfSet: [status.crdbcontainerimage, spec.image.name]
