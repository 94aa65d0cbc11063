project: KubeRay
rules:
  - kinds: RayCluster.ray.io
    evidence:
      level: controller
      repository: ray-project/kuberay
      path: ray-operator/controllers/ray/raycluster_controller.go
      commit: "feeaf72facab"
    checks:
      - isNot: [ReplicaFailure, RayClusterSuspending, RayClusterSuspended]
      # `is` would compare observedGeneration.
      - heldBy: HeadPodReady=False
      - heldBy: HeadPodReady=Unknown
      - when: { shows: RayClusterProvisioned }
        then:
          - fieldIfSet: status.state
            in: ready
        else:
          - field: status.state
            in: ready
      - named: workersReady
    waives:
      observedGeneration: The operator skips a status update that would change only observedGeneration.
      generation: An edit that changes no count leaves the status as it was.

  # It stays Ready on the old cluster while a new one starts.
  - kinds: RayService.ray.io
    evidence:
      level: controller
      repository: ray-project/kuberay
      path: ray-operator/controllers/ray/rayservice_controller.go
      commit: "feeaf72facab"
    checks:
      - when: { publishes: Ready }
        then:
          - is: Ready
        else:
          - field: status.serviceStatus
            in: Running
      - isNot: [UpgradeInProgress, RollbackInProgress]
      - fieldNot: status.pendingServiceStatus.rayClusterName
      - eachValue: status.activeServiceStatus.applicationStatuses
        checks:
          - field: status.status
            in: RUNNING

  - kinds: RayJob.ray.io
    evidence:
      level: controller
      repository: ray-project/kuberay
      path: ray-operator/controllers/ray/rayjob_controller.go
      commit: "feeaf72facab"
    checks:
      - ends: status.jobDeploymentStatus
        in: Complete
        fails: [Failed, ValidationFailed]
      - ends: status.jobStatus
        in: SUCCEEDED
        fails: [FAILED, STOPPED]
    waives:
      generation: It runs once, and its status records no generation.
