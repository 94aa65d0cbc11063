project: Numaflow
shared:
  # The phase is Running once the children are written. Their health is in conditions, which early
  # releases lack.
  - &running
    all:
      - pausedBy: spec.lifecycle.desiredPhase
        in: Paused
      - field: status.phase
        in: Running
rules:
  - kinds: Pipeline,ServingPipeline.numaflow.numaproj.io
    evidence:
      level: controller
      repository: numaproj/numaflow
      path: pkg/reconciler/pipeline
      commit: "63ba4e8c8692"
    checks:
      - *running
      - is: [Configured, Deployed]
      - isIfPresent: [DaemonServiceHealthy, SideInputsManagersHealthy, VerticesHealthy]

  - kinds: MonoVertex,Vertex.numaflow.numaproj.io
    evidence:
      level: controller
      repository: numaproj/numaflow
      path: pkg/reconciler/monovertex
      commit: "63ba4e8c8692"
    checks:
      - *running
      - isIfPresent: [Deployed, DaemonHealthy]
      - is: PodsHealthy
      - same: [status.currentHash, status.updateHash]
      - atLeast: status.readyReplicas
        wanted: status.desiredReplicas
    waives:
      counts: The autoscaler's bounds override spec.replicas.

  - kinds: InterStepBufferService.numaflow.numaproj.io
    evidence:
      level: controller
      repository: numaproj/numaflow
      path: pkg/reconciler/isbsvc
      commit: "63ba4e8c8692"
    checks:
      - *running
      - is: [Configured, Deployed]
      - isIfPresent: ChildrenResourcesHealthy
