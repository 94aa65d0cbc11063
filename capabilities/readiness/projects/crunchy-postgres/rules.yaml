project: Crunchy Postgres Operator
rules:
  - kinds: PostgresCluster.postgres-operator.crunchydata.com
    evidence:
      level: controller
      repository: CrunchyData/postgres-operator
      path: internal/controller/postgrescluster
      commit: "0fbac3062d"
    checks:
      - pausedBy: spec.shutdown
        in: true
      - heldBy: Progressing=False
      - isNot: [PersistentVolumeResizing, PGBackRestoreProgressing]
      # False means that the volume could not be resized. The condition is removed once it is.
      - heldBy: PersistentVolumeResizing=False
      - isIfPresent: PostgresDataInitialized
      - named: instancesReady
      - when: { has: spec.proxy.pgBouncer }
        then:
          - is: ProxyAvailable
          - counts: status.proxy.pgBouncer.readyReplicas
            wanted: spec.proxy.pgBouncer.replicas

  - kinds: PGUpgrade.postgres-operator.crunchydata.com
    evidence:
      level: controller
      repository: CrunchyData/postgres-operator
      path: internal/controller/pgupgrade/pgupgrade_controller.go
      commit: "0fbac3062d"
    checks:
      - failsOn: Succeeded=False
        reasons: PGUpgradeFailed
      - is: Succeeded

  # Its status says nothing of its pod.
  - kinds: PGAdmin.postgres-operator.crunchydata.com
    evidence:
      level: controller
      repository: CrunchyData/postgres-operator
      path: internal/controller/standalone_pgadmin/controller.go
      commit: "0fbac3062d"
    checks:
      - named: observed
      - heldBy: PersistentVolumeResizing=False
