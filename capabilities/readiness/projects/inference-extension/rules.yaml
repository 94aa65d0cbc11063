project: Gateway API Inference Extension
rules:
  - kinds: InferencePool.inference.networking.k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/gateway-api-inference-extension
      path: api/v1/inferencepool_types.go
    stamps:
      - eachIfAny: status.parents
        checks:
          - named: conditionsCurrent
    checks:
      - each: status.parents
        checks:
          - is: Accepted
          - isIfPresent: [ResolvedRefs, Programmed]
          - isNot: PartiallyInvalid

  - kinds: InferencePool.inference.networking.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/gateway-api-inference-extension
      path: apix/v1alpha2
    checks:
      - named: realParents

  # The endpoint picker reads these, and writes no status.
  - kinds: InferenceModel,InferenceObjective,InferenceModelRewrite.inference.networking.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/gateway-api-inference-extension
      path: apix/v1alpha2
    checks:
      - heldBy: Accepted=False
    waives:
      status: Its status is optional.
