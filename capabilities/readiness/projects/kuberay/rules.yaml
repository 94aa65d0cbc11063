project: KubeRay
rules:
  - kinds: RayCluster.ray.io
    evidence:
      level: docs
      repository: ray-project/kuberay
      path: ray-operator/apis/ray/v1/raycluster_types.go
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

  # It stays Ready on the old cluster while a new one starts.
  - kinds: RayService.ray.io
    evidence:
      level: docs
      repository: ray-project/kuberay
      path: ray-operator/apis/ray/v1/rayservice_types.go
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
      level: docs
      repository: ray-project/kuberay
      path: ray-operator/apis/ray/v1/rayjob_types.go
    checks:
      - ends: status.jobDeploymentStatus
        in: Complete
        fails: [Failed, ValidationFailed]
      - ends: status.jobStatus
        in: SUCCEEDED
        fails: [FAILED, STOPPED]
