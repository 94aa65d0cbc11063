project: TiDB Operator
rules:
  - kinds: TidbCluster.pingcap.com
    evidence:
      level: controller
      repository: pingcap/tidb-operator
      path: pkg/controller/tidbcluster/tidb_cluster_condition_updater.go
      commit: "edf76fd646cb"
    checks:
      - is: Ready
      - named: componentsCurrent
    waives:
      generation: Its status does not record the generation.

  - kinds: DMCluster.pingcap.com
    evidence:
      level: controller
      repository: pingcap/tidb-operator
      path: pkg/controller/dmcluster/dm_cluster_condition_updater.go
      commit: "edf76fd646cb"
    checks:
      - is: Ready
      - fieldIfSet: status.master.phase
        in: Normal
      - fieldIfSet: status.worker.phase
        in: Normal
    waives:
      generation: Its status does not record the generation.

  # A log backup never completes.
  - kinds: Backup,Restore.pingcap.com
    evidence:
      level: controller
      repository: pingcap/tidb-operator
      path: pkg/apis/pingcap/v1alpha1/backup.go
      commit: "edf76fd646cb"
    checks:
      - when: { has: spec.backupMode, in: log }
        then:
          - field: status.phase
            in: Running
        else:
          - failsOn: Failed
          - failsOn: Invalid
          - is: Complete
    waives:
      condition=RetryFailed: It stays True after a retry that succeeds.
      generation: Its status does not record the generation.

  - kinds: TidbInitializer.pingcap.com
    evidence:
      level: controller
      repository: pingcap/tidb-operator
      path: pkg/manager/member/tidb_init_manager.go
      commit: "edf76fd646cb"
    checks:
      - ends: status.phase
        in: Completed
        fails: Failed
    waives:
      generation: Its status does not record the generation.

  - kinds: TidbMonitor,TidbDashboard.pingcap.com
    evidence:
      level: controller
      repository: pingcap/tidb-operator
      path: pkg/monitor/monitor/monitor_manager.go
      commit: "edf76fd646cb"
    checks:
      - field: status.statefulSet.readyReplicas
      - counts: status.statefulSet.readyReplicas
        wanted: status.statefulSet.replicas
      - sameIfSet: [status.statefulSet.currentRevision, status.statefulSet.updateRevision]
      - countsIfSet: status.statefulSet.readyReplicas
        wanted: spec.replicas
    waives:
      generation: Its status does not record the generation.

  # Its status is empty until the first backup.
  - kinds: BackupSchedule.pingcap.com
    evidence:
      level: docs
      repository: pingcap/tidb-operator
      path: pkg/apis/pingcap/v1alpha1
    checks: []
