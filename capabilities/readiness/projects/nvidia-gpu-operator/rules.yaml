project: NVIDIA GPU operator
rules:
  - kinds: ClusterPolicy,NVIDIADriver.nvidia.com
    evidence:
      level: docs
      repository: NVIDIA/gpu-operator
      path: internal/conditions/clusterpolicy.go
    checks:
      - isNot: Error
      - field: status.state
        in: ready
      # It calls itself ready while no node has the labels that tell it where the GPUs are.
      - heldBy: Ready
        reasons: NFDLabelsMissing
    waives:
      condition=Ready: The rule reads status.state, and only the reasons of Ready that speak against it.
