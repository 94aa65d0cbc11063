project: Crunchy Postgres Operator
rules:
  - kinds: PostgresCluster.postgres-operator.crunchydata.com
    evidence:
      level: docs
      repository: CrunchyData/postgres-operator
      path: pkg/apis/postgres-operator.crunchydata.com/v1beta1/postgrescluster_types.go
    checks:
      - pausedBy: spec.shutdown
        in: true
      - heldBy: Progressing=False
      - isNot: [PersistentVolumeResizing, PGBackRestoreProgressing]
      - named: instancesReady
      - when: { has: spec.proxy.pgBouncer }
        then:
          - is: ProxyAvailable
          - counts: status.proxy.pgBouncer.readyReplicas
            wanted: spec.proxy.pgBouncer.replicas

  - kinds: PGUpgrade.postgres-operator.crunchydata.com
    evidence:
      level: docs
      repository: CrunchyData/postgres-operator
      path: pkg/apis/postgres-operator.crunchydata.com/v1beta1/pgupgrade_types.go
    checks:
      - failsOn: Succeeded=False
        reasons: PGUpgradeFailed
      - is: Succeeded

  # Its status says nothing of its pod.
  - kinds: PGAdmin.postgres-operator.crunchydata.com
    evidence:
      level: docs
      repository: CrunchyData/postgres-operator
      path: pkg/apis/postgres-operator.crunchydata.com/v1beta1/standalone_pgadmin_types.go
    checks:
      - named: observed
