project: NVIDIA GPU operator
rules:
  - kinds: ClusterPolicy,NVIDIADriver.nvidia.com
    evidence:
      level: controller
      repository: NVIDIA/gpu-operator
      path: controllers/clusterpolicy_controller.go
      commit: "a22dbf671f2e"
    checks:
      - isNot: Error
      - field: status.state
        in: ready
      # It calls itself ready while no node has the labels that tell it where the GPUs are.
      - isIfPresent: Ready
        reasons: [Reconciled, NoGPUNodes]
    waives:
      generation: Its status records no generation.
