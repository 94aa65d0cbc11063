project: K8up
rules:
  # Ready is True only while the job runs, and Completed is also True after a failure.
  - kinds: Backup,Restore,Check,Prune,Archive.k8up.io
    evidence:
      level: docs
      repository: k8up-io/k8up
      path: api/v1/status.go
    checks:
      - failsOn: Completed
        reasons: Failed
      # None of these conditions is False. Unknown passes, and so does an old stamp.
      - heldBy: PreBackupPodReady=False
      - is: Completed

  - kinds: Schedule.k8up.io
    evidence:
      level: docs
      repository: k8up-io/k8up
      path: operator/schedulecontroller/handler.go
    checks:
      - is: Ready

  - kinds: PreBackupPod,PodConfig,Snapshot.k8up.io
    evidence:
      level: docs
      repository: k8up-io/k8up
      path: api/v1
    checks: []

  - kinds: Backup,Restore,Check,Prune,Archive.backup.appuio.ch
    evidence:
      level: docs
      repository: k8up-io/k8up
      path: api/v1/status.go
    checks:
      - failsOn: Completed
        reasons: Failed
      - heldBy: PreBackupPodReady=False
      - is: Completed

  - kinds: Schedule.backup.appuio.ch
    evidence:
      level: docs
      repository: k8up-io/k8up
      path: operator/schedulecontroller/handler.go
    checks:
      - is: Ready

  - kinds: PreBackupPod,PodConfig,Snapshot.backup.appuio.ch
    evidence:
      level: docs
      repository: k8up-io/k8up
      path: api/v1
    checks: []
