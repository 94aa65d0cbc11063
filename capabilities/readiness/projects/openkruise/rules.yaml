# A partition that keeps some pods on the old revision holds a workload, as a canary's pause does.
project: OpenKruise
shared:
  - &updating
    all:
      - named: observed
      - pausedBy: spec.updateStrategy.paused
        in: true
      - pausedBy: spec.updateStrategy.rollingUpdate.paused
        in: true
rules:
  - kinds: CloneSet.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/cloneset/cloneset_status.go
      commit: "07169cfac7b9"
    checks:
      - *updating
      - isNot: [FailedScale, FailedUpdate]
      - counts: [status.updatedReadyReplicas, status.replicas]
        wanted: spec.replicas
      # With a progress deadline, Progressing stays True when the rollout is over.
      - isIfPresent: Progressing
        reasons: CloneSetAvailable

  - kinds: StatefulSet.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/statefulset/stateful_set_control.go
      commit: "07169cfac7b9"
    checks:
      - *updating
      - counts: [status.updatedReplicas, status.readyReplicas, status.replicas]
        wanted: spec.replicas

  # Without spec.replicas, each subset has its own count.
  - kinds: UnitedDeployment.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/uniteddeployment/uniteddeployment_controller.go
      commit: "07169cfac7b9"
    checks:
      - named: observed
      - isNot: SubsetFailure
      - when: { has: spec.replicas }
        then:
          - counts: status.replicas
            wanted: spec.replicas
      - counts: [status.updatedReplicas, status.readyReplicas]
        wanted: status.replicas

  - kinds: DaemonSet.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/daemonset/daemonset_controller.go
      commit: "07169cfac7b9"
    checks:
      - *updating
      - counts: [status.updatedNumberScheduled, status.numberReady, status.numberAvailable]
        wanted: status.desiredNumberScheduled

  - kinds: SidecarSet.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/sidecarset/sidecarset_processor.go
      commit: "07169cfac7b9"
    checks:
      - *updating
      - counts: [status.updatedPods, status.readyPods]
        wanted: status.matchedPods

  # With completionPolicy Never it stays running, to cover nodes that join later.
  - kinds: BroadcastJob.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/broadcastjob
      commit: "07169cfac7b9"
    checks:
      - failsAt: status.phase
        in: failed
      - when: { has: spec.completionPolicy.type, in: Never }
        then:
          - field: status.phase
            in: running
          - atLeast: status.desired
            wanted: 1
        else:
          - field: status.phase
            in: completed
      - counts: status.succeeded
        wanted: status.desired
    waives:
      generation: Its status records no generation.

  - kinds: ImagePullJob,ImageListPullJob.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/imagepulljob
      commit: "07169cfac7b9"
    checks:
      - atLeast: status.desired
        wanted: 1
      - counts: status.succeeded
        wanted: status.desired
    waives:
      generation: Its status records no generation.

  - kinds: ResourceDistribution.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/resourcedistribution
      commit: "07169cfac7b9"
    checks:
      - named: observed
      - cel: "!has(status.failed) || status.failed == 0"
        message: it could not be copied to some namespaces

  - kinds: ContainerRecreateRequest.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/daemon/containerrecreate
      commit: "07169cfac7b9"
    checks:
      - field: status.phase
        in: Completed
      - each: status.containerRecreateStates
        checks:
          - ends: status.phase
            in: Succeeded
            fails: Failed
    waives:
      generation: Its status records no generation.

  - kinds: AdvancedCronJob.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/advancedcronjob
      commit: "07169cfac7b9"
    checks:
      - field: status.type
    waives:
      generation: Its status records no generation.

  - kinds: WorkloadSpread,PersistentPodState,PodProbeMarker.apps.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/workloadspread
      commit: "07169cfac7b9"
    checks:
      - named: observed

  - kinds: PodUnavailableBudget.policy.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise
      path: pkg/controller/podunavailablebudget
      commit: "07169cfac7b9"
    checks:
      - named: observed
      - atLeast: status.currentAvailable
        wanted: status.desiredAvailable

  - kinds: Rollout,TrafficRouting.rollouts.kruise.io
    evidence:
      level: controller
      repository: openkruise/rollouts
      path: pkg/controller/rollout/rollout_status.go
      commit: "9dd6279dff35"
    checks:
      - field: status.phase
        in: Healthy
      - isIfPresent: Succeeded

  - kinds: BatchRelease.rollouts.kruise.io
    evidence:
      level: controller
      repository: openkruise/rollouts
      path: pkg/controller/batchrelease
      commit: "9dd6279dff35"
    checks:
      - field: status.phase
        in: Completed

  - kinds: GameServer.game.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise-game
      path: pkg/controllers/gameserver/gameserver_manager.go
      commit: "050552dae420"
    checks:
      - field: status.currentState
        in: Ready
      # A service quality, such as "idle", is a pod condition too, and may well be False.
      - when: { has: status.podStatus.conditions }
        then:
          - cel: >-
              status.podStatus.conditions.all(c, c.status == "True" || c.type.startsWith("game.kruise.io/"))
            message: a condition in status.podStatus is not True
    waives:
      generation: Its status records no generation.

  - kinds: GameServerSet.game.kruise.io
    evidence:
      level: controller
      repository: openkruise/kruise-game
      path: pkg/controllers/gameserverset/gameserverset_manager.go
      commit: "0b1a744d25d5"
    checks:
      - named: observed
      - counts: [status.updatedReadyReplicas, status.replicas]
        wanted: spec.replicas
      # status.replicas is a copy of the spec's. This one counts the pods.
      - countsIfSet: status.currentReplicas
        wanted: spec.replicas
