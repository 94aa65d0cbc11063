- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: CloneSet
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 2 }
    status: { observedGeneration: 2, replicas: 2, updatedReadyReplicas: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: a new pod is not ready
      with: { status: { updatedReadyReplicas: 1 } }
      says: "updatedReadyReplicas is 1"

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: SidecarSet
    metadata: { name: shop, generation: 2 }
    status: { observedGeneration: 2, matchedPods: 3, updatedPods: 3, readyPods: 3 }
  broken:
    - why: a pod has the old sidecar
      with: { status: { updatedPods: 2 } }
      says: "updatedPods is 2"
  alsoHealthy:
    - why: no pod matches
      with: { status: { matchedPods: 0, updatedPods: 0, readyPods: 0 } }

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: BroadcastJob
    metadata: { name: shop, generation: 2 }
    status: { phase: completed, desired: 2, succeeded: 2 }
  broken:
    - why: it failed
      with: { status: { phase: failed } }
      state: Failed
      says: "failed"
    - why: a node failed
      with: { status: { succeeded: 1 } }
      says: "succeeded is 1"
  alsoHealthy:
    - why: it never completes
      with: { spec: { completionPolicy: { type: Never } }, status: { phase: running } }

- healthy:
    apiVersion: apps.kruise.io/v1beta1
    kind: CloneSet
    spec: { replicas: 2, progressDeadlineSeconds: 600 }
    status:
      observedGeneration: 2
      replicas: 2
      readyReplicas: 2
      availableReplicas: 2
      updatedReplicas: 2
      updatedReadyReplicas: 2
      conditions:
        - Progressing=True:CloneSetAvailable
  broken:
    - why: its rollout goes on
      with: { status.conditions: [Progressing=True:CloneSetUpdated] }
      says: CloneSetUpdated

- healthy:
    apiVersion: apps.kruise.io/v1beta1
    kind: StatefulSet
    spec: { replicas: 2 }
    status:
      observedGeneration: 2
      replicas: 2
      readyReplicas: 2
      availableReplicas: 2
      updatedReplicas: 2

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: UnitedDeployment
    spec: { replicas: 2 }
    status:
      observedGeneration: 2
      replicas: 2
      readyReplicas: 2
      updatedReplicas: 2
      conditions:
        - SubsetProvisioned=True
        - SubsetUpdated=True

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: DaemonSet
    status:
      observedGeneration: 2
      desiredNumberScheduled: 2
      updatedNumberScheduled: 2
      numberReady: 2
      numberAvailable: 2

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: ImagePullJob
    status:
      desired: 2
      succeeded: 2
      active: 0
      failed: 0

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: ResourceDistribution
    status:
      observedGeneration: 2
      desired: 2
      succeeded: 2
      conditions:
        - GetResourceFailed=False
        - CreateResourceFailed=False
  alsoHealthy:
    - why: no namespace matches
      with: { status.desired: null, status.succeeded: null }
  broken:
    - why: a copy failed
      with: { status.succeeded: 1, status.failed: 1 }
      says: some namespaces

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: ContainerRecreateRequest
    status:
      phase: Completed
      containerRecreateStates:
        - name: web
          phase: Succeeded

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: AdvancedCronJob
    status:
      type: Job

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: WorkloadSpread
    status:
      observedGeneration: 2

- healthy:
    apiVersion: policy.kruise.io/v1alpha1
    kind: PodUnavailableBudget
    status:
      observedGeneration: 2
      currentAvailable: 3
      desiredAvailable: 2

- healthy:
    apiVersion: rollouts.kruise.io/v1beta1
    kind: Rollout
    status:
      observedGeneration: 2
      phase: Healthy
      conditions:
        - Progressing=False:Completed
        - Succeeded=True

- healthy:
    apiVersion: rollouts.kruise.io/v1beta1
    kind: BatchRelease
    status:
      observedGeneration: 2
      phase: Completed

- healthy:
    apiVersion: game.kruise.io/v1alpha1
    kind: GameServer
    status:
      currentState: Ready
      desiredState: Ready

- healthy:
    apiVersion: game.kruise.io/v1alpha1
    kind: GameServerSet
    spec: { replicas: 2 }
    status:
      observedGeneration: 2
      replicas: 2
      updatedReadyReplicas: 2

- healthy:
    apiVersion: game.kruise.io/v1alpha1
    kind: GameServerSet
    spec: { replicas: 2 }
    status: { observedGeneration: 2, replicas: 2, currentReplicas: 2, updatedReadyReplicas: 2 }
  broken:
    - why: a surplus server is still there
      with: { status.currentReplicas: 3 }
      says: currentReplicas

- healthy:
    apiVersion: game.kruise.io/v1alpha1
    kind: GameServer
    status:
      currentState: Ready
      desiredState: Ready
      podStatus:
        conditions:
          - { type: Ready, status: "True" }
          - { type: game.kruise.io/idle, status: "False" }
  broken:
    - why: its pod is being updated in place
      with: { status.podStatus.conditions: [{ type: InPlaceUpdateReady, status: "False" }] }
      says: status.podStatus

- healthy:
    apiVersion: apps.kruise.io/v1alpha1
    kind: ContainerRecreateRequest
    status: { phase: Completed, containerRecreateStates: [{ name: app, phase: Succeeded }] }
  broken:
    - why: a container could not be stopped
      with: { status.containerRecreateStates: [{ name: app, phase: Failed }] }
      state: Failed
      says: Failed
