project: Gateway API Inference Extension
rules:
  - kinds: InferencePool.inference.networking.k8s.io
    evidence:
      level: controller
      repository: istio/istio
      path: pilot/pkg/config/kube/gateway/inferencepool_collection.go
      commit: "86c9f01fd7"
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
      level: controller
      repository: kubernetes-sigs/gateway-api-inference-extension
      path: pkg/epp/controller
      commit: "616745e99b"
    checks:
      - heldBy: Accepted=False
    waives:
      status: The endpoint picker only reads these kinds.
      generation: With no status, it cannot show an edit.
