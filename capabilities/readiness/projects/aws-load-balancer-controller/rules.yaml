project: AWS Load Balancer Controller
rules:
  - kinds: TargetGroupBinding.elbv2.k8s.aws
    evidence:
      level: controller
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: controllers/elbv2/targetgroupbinding_controller.go
      commit: "225f445688"
    checks:
      # The generation is stamped after the targets are registered. Their health is not reported.
      - isIfPresent: Ready
      - named: observed

  - kinds: IngressClassParams,ALBTargetControlConfig.elbv2.k8s.aws
    evidence:
      level: controller
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: controllers
      commit: "225f445688"
    checks: []

  - kinds: LoadBalancerConfiguration,TargetGroupConfiguration.gateway.k8s.aws
    evidence:
      level: controller
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: controllers
      commit: "225f445688"
    checks: []

  - kinds: ListenerRuleConfiguration.gateway.k8s.aws
    evidence:
      level: controller
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: controllers/gateway/listenerrule_configuration_controller.go
      commit: "225f445688"
    checks:
      - field: status.accepted
        in: true

  # EKS Auto Mode runs the same controller under another group.
  - kinds: TargetGroupBinding.eks.amazonaws.com
    evidence:
      level: docs
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: config/crd
    checks:
      - isIfPresent: Ready
      - named: observed

  - kinds: IngressClassParams.eks.amazonaws.com
    evidence:
      level: docs
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: config/crd
    checks: []
