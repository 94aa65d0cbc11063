project: AWS Load Balancer Controller
rules:
  - kinds: TargetGroupBinding.elbv2.k8s.aws
    evidence:
      level: docs
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: controllers/elbv2/targetgroupbinding_controller.go
    checks:
      # The generation is stamped after the targets are registered. Their health is not reported.
      - isIfPresent: Ready
      - named: observed

  - kinds: IngressClassParams,ALBTargetControlConfig.elbv2.k8s.aws
    evidence:
      level: docs
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: config/crd
    checks: []

  - kinds: LoadBalancerConfiguration,TargetGroupConfiguration.gateway.k8s.aws
    evidence:
      level: docs
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: config/crd
    checks: []

  - kinds: ListenerRuleConfiguration.gateway.k8s.aws
    evidence:
      level: docs
      repository: kubernetes-sigs/aws-load-balancer-controller
      path: config/crd
    checks:
      - fieldNot: status.accepted
        in: false
    waives:
      status: Its status is optional.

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
