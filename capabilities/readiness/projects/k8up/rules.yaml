project: K8up
rules:
  # Ready is True only while the job runs, and Completed is also True after a failure.
  - kinds: Backup,Restore,Check,Prune,Archive.k8up.io
    evidence:
      level: controller
      repository: k8up-io/k8up
      path: operator/job/job.go
      commit: "80a2ae8c41243d951d68d2b97d94a2eb2d742d02"
    checks:
      - failsOn: Completed
        reasons: Failed
      - failsOn: PreBackupPodReady=False
        reasons: Failed
      - is: Completed
        reasons: Succeeded
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: Schedule.k8up.io
    evidence:
      level: controller
      repository: k8up-io/k8up
      path: operator/schedulecontroller/handler.go
      commit: "80a2ae8c41243d951d68d2b97d94a2eb2d742d02"
    checks:
      - is: Ready
    waives:
      generation: Its controller records no generation.

  - kinds: PreBackupPod,PodConfig,Snapshot.k8up.io
    evidence:
      level: controller
      repository: k8up-io/k8up
      path: restic/kubernetes/snapshots.go
      commit: "80a2ae8c41"
    checks: []

  - kinds: Backup,Restore,Check,Prune,Archive.backup.appuio.ch
    evidence:
      level: controller
      repository: k8up-io/k8up
      path: executor/generic.go
      commit: "7e82781226"
    checks:
      - failsOn: Completed
        reasons: Failed
      - failsOn: PreBackupPodReady=False
        reasons: Failed
      - is: Completed
        reasons: Succeeded
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: Schedule.backup.appuio.ch
    evidence:
      level: controller
      repository: k8up-io/k8up
      path: handler/schedule.go
      commit: "7e82781226"
    checks:
      - is: Ready
    waives:
      generation: Its controller records no generation.

  - kinds: PreBackupPod,PodConfig,Snapshot.backup.appuio.ch
    evidence:
      level: docs
      repository: k8up-io/k8up
      path: api/v1
    checks: []
