project: TiDB Operator
rules:
  - kinds: TidbCluster.pingcap.com
    evidence:
      level: docs
      repository: pingcap/tidb-operator
      path: pkg/controller/tidbcluster/tidb_cluster_condition_updater.go
    checks:
      - is: Ready
      - named: componentsCurrent

  - kinds: DMCluster.pingcap.com
    evidence:
      level: docs
      repository: pingcap/tidb-operator
      path: pkg/apis/pingcap/v1alpha1
    checks:
      - is: Ready

  # A log backup never completes.
  - kinds: Backup,Restore.pingcap.com
    evidence:
      level: docs
      repository: pingcap/tidb-operator
      path: pkg/apis/pingcap/v1alpha1
    checks:
      - when: { has: spec.backupMode, in: log }
        then:
          - field: status.phase
            in: Running
        else:
          - failsOn: Failed
          - is: Complete

  - kinds: TidbInitializer.pingcap.com
    evidence:
      level: docs
      repository: pingcap/tidb-operator
      path: pkg/apis/pingcap/v1alpha1
    checks:
      - ends: status.phase
        in: Completed
        fails: Failed

  - kinds: TidbMonitor,TidbDashboard.pingcap.com
    evidence:
      level: docs
      repository: pingcap/tidb-operator
      path: pkg/apis/pingcap/v1alpha1
    checks:
      - field: status.statefulSet.readyReplicas
      - counts: status.statefulSet.readyReplicas
        wanted: status.statefulSet.replicas

  # Its status is empty until the first backup.
  - kinds: BackupSchedule.pingcap.com
    evidence:
      level: docs
      repository: pingcap/tidb-operator
      path: pkg/apis/pingcap/v1alpha1
    checks: []
