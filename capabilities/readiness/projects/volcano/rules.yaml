project: Volcano
rules:
  # A job that was Aborted can be resumed.
  - kinds: Job.batch.volcano.sh
    evidence:
      level: controller
      repository: volcano-sh/volcano
      path: pkg/controllers/job/state
      commit: "ed72c7c815a9"
    checks:
      - ends: status.state.phase
        in: Completed
        fails: [Failed, Terminated]
    waives:
      generation: Its status records no generation.

  # Its status is empty until the first run.
  - kinds: CronJob.batch.volcano.sh
    evidence:
      level: controller
      repository: volcano-sh/volcano
      path: pkg/controllers/cronjob
      commit: "ed72c7c815a9"
    checks: []

  - kinds: Queue.scheduling.volcano.sh
    evidence:
      level: controller
      repository: volcano-sh/volcano
      path: pkg/controllers/queue
      commit: "ed72c7c815a9"
    checks:
      - field: status.state
        in: Open
    waives:
      generation: Its status records no generation.

  - kinds: PodGroup.scheduling.volcano.sh
    evidence:
      level: controller
      repository: volcano-sh/volcano
      path: pkg/scheduler/framework/session.go
      commit: "ed72c7c815a9"
    checks:
      - field: status.phase
        in: [Running, Completed]
      # Running means that the pods are scheduled, and Completed that they ended, even by failing.
      - cel: >-
          (has(status.running) ? status.running : 0) + (has(status.succeeded) ? status.succeeded : 0) >= (has(spec.minMember) ? spec.minMember : 0)
        message: fewer than spec.minMember pods are running or have succeeded
    waives:
      generation: Its status records no generation.

  - kinds: JobFlow.flow.volcano.sh
    evidence:
      level: controller
      repository: volcano-sh/volcano
      path: pkg/controllers/jobflow/state
      commit: "ed72c7c815a9"
    checks:
      - ends: status.state.phase
        in: Succeed
        fails: Failed
    waives:
      generation: Its status records no generation.
      status.jobStatusList: Each entry keeps the earlier states of its job, such as Pending.

  - kinds: JobTemplate.flow.volcano.sh
    evidence:
      level: controller
      repository: volcano-sh/volcano
      path: pkg/controllers/jobtemplate
      commit: "ed72c7c815a9"
    checks: []

  - kinds: HyperNode.topology.volcano.sh
    evidence:
      level: controller
      repository: volcano-sh/volcano
      path: pkg/controllers/hypernode
      commit: "ed72c7c815a9"
    checks: []
