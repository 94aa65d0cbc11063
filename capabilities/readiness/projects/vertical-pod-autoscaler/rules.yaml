project: Vertical Pod Autoscaler
rules:
  - kinds: VerticalPodAutoscaler.autoscaling.k8s.io
    evidence:
      level: docs
      repository: kubernetes/autoscaler
      path: vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1/types.go
    checks:
      - isNot: [ConfigUnsupported, NoPodsMatched]
      - is: RecommendationProvided

  - kinds: VerticalPodAutoscalerCheckpoint.autoscaling.k8s.io
    evidence:
      level: docs
      repository: kubernetes/autoscaler
      path: vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1/types.go
    checks: []
