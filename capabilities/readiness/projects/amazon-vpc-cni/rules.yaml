project: Amazon VPC CNI
rules:
  - kinds: ENIConfig.crd.k8s.amazonaws.com
    evidence:
      level: docs
      repository: aws/amazon-vpc-cni-k8s
      path: charts/aws-vpc-cni/crds
    checks: []

  - kinds: PolicyEndpoint.networking.k8s.aws
    evidence:
      level: controller
      repository: aws/amazon-network-policy-controller-k8s
      path: pkg
      commit: "ecc7e6a793"
    checks: []

  - kinds: SecurityGroupPolicy,CNINode.vpcresources.k8s.aws
    evidence:
      level: controller
      repository: aws/amazon-vpc-resource-controller-k8s
      path: controllers
      commit: "b8d425119b"
    checks: []
