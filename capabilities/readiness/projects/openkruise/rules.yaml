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
      level: docs
      repository: openkruise/kruise
      path: apis/apps/v1alpha1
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
      level: docs
      repository: openkruise/kruise
      path: apis/apps/v1alpha1
    checks:
      - field: status.phase
        in: Completed
      - each: status.containerRecreateStates
        checks:
          - field: status.phase
            in: Succeeded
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
      level: docs
      repository: openkruise/kruise
      path: apis/apps/v1alpha1
    checks:
      - named: observed

  - kinds: PodUnavailableBudget.policy.kruise.io
    evidence:
      level: docs
      repository: openkruise/kruise
      path: apis/policy/v1alpha1
    checks:
      - named: observed
      - atLeast: status.currentAvailable
        wanted: status.desiredAvailable

  - kinds: Rollout,TrafficRouting.rollouts.kruise.io
    evidence:
      level: docs
      repository: openkruise/rollouts
      path: api
    checks:
      - field: status.phase
        in: Healthy
      - isIfPresent: Succeeded

  - kinds: BatchRelease.rollouts.kruise.io
    evidence:
      level: docs
      repository: openkruise/rollouts
      path: api
    checks:
      - field: status.phase
        in: Completed

  - kinds: GameServer.game.kruise.io
    evidence:
      level: docs
      repository: openkruise/kruise-game
      path: apis/v1alpha1
    checks:
      - field: status.currentState
        in: Ready
      - eachIfAny: status.podStatus.conditions
        checks:
          - field: status.status
            in: "True"
    waives:
      generation: Its status records no generation.

  - kinds: GameServerSet.game.kruise.io
    evidence:
      level: docs
      repository: openkruise/kruise-game
      path: apis/v1alpha1
    checks:
      - named: observed
      - counts: [status.updatedReadyReplicas, status.replicas]
        wanted: spec.replicas
