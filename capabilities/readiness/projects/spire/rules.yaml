project: SPIRE
rules:
  - kinds: ClusterSPIFFEID.spire.spiffe.io
    evidence:
      level: controller
      repository: spiffe/spire-controller-manager
      path: pkg/spireentry/reconciler.go
      commit: "430567cc024f"
    checks:
      - field: status.stats
      - cel: "!has(status.stats) || !has(status.stats.podEntryRenderFailures) || status.stats.podEntryRenderFailures == 0"
        message: status.stats.podEntryRenderFailures is not 0
      - cel: "!has(status.stats) || !has(status.stats.entryFailures) || status.stats.entryFailures == 0"
        message: status.stats.entryFailures is not 0
    waives:
      generation: Its status records no generation.

  # `set` can fall back to false on a later pass, but a refused entry looks just the same.
  - kinds: ClusterStaticEntry.spire.spiffe.io
    evidence:
      level: controller
      repository: spiffe/spire-controller-manager
      path: pkg/spireentry/reconciler.go
      commit: "430567cc024f"
    checks:
      - field: status.rendered
        in: true
      - fieldNot: status.masked
        in: true
      - field: status.set
        in: true
    waives:
      generation: Its status records no generation.

  - kinds: ClusterFederatedTrustDomain.spire.spiffe.io
    evidence:
      level: controller
      repository: spiffe/spire-controller-manager
      path: pkg/spirefederationrelationship/reconciler.go
      commit: "430567cc024f"
    checks: []
