project: Volcano
rules:
  # A job that was Aborted can be resumed.
  - kinds: Job.batch.volcano.sh
    evidence:
      level: docs
      repository: volcano-sh/volcano
      path: pkg/controllers/job/state/factory.go
    checks:
      - ends: status.state.phase
        in: Completed
        fails: [Failed, Terminated]

  # Its status is empty until the first run.
  - kinds: CronJob.batch.volcano.sh
    evidence:
      level: docs
      repository: volcano-sh/volcano
      path: config/crd/volcano/bases
    checks: []

  - kinds: Queue.scheduling.volcano.sh
    evidence:
      level: docs
      repository: volcano-sh/volcano
      path: pkg/controllers/queue
    checks:
      - field: status.state
        in: Open

  - kinds: PodGroup.scheduling.volcano.sh
    evidence:
      level: docs
      repository: volcano-sh/volcano
      path: pkg/scheduler/framework
    checks:
      - field: status.phase
        in: [Running, Completed]

  - kinds: JobFlow.flow.volcano.sh
    evidence:
      level: docs
      repository: volcano-sh/volcano
      path: pkg/controllers/jobflow
    checks:
      - ends: status.state.phase
        in: Succeed
        fails: Failed

  - kinds: JobTemplate.flow.volcano.sh
    evidence:
      level: docs
      repository: volcano-sh/volcano
      path: pkg/controllers/jobtemplate
    checks: []

  - kinds: HyperNode.topology.volcano.sh
    evidence:
      level: docs
      repository: volcano-sh/volcano
      path: config/crd/volcano/bases
    checks: []
