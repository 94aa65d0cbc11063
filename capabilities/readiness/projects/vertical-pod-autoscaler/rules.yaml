project: Vertical Pod Autoscaler
rules:
  - kinds: VerticalPodAutoscaler.autoscaling.k8s.io
    evidence:
      level: controller
      repository: kubernetes/autoscaler
      path: vertical-pod-autoscaler/pkg/recommender/model/vpa.go
      commit: "0439c70e2ea196a4aea7ba880590881552c37155"
    checks:
      - isNot: [ConfigUnsupported, NoPodsMatched]
      - is: RecommendationProvided
    waives:
      generation: Older releases record no generation.

  - kinds: VerticalPodAutoscalerCheckpoint.autoscaling.k8s.io
    evidence:
      level: docs
      repository: kubernetes/autoscaler
      path: vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1/types.go
    checks: []
