project: Karpenter
rules:
  - kinds: NodePool.karpenter.sh
    evidence:
      level: controller
      repository: kubernetes-sigs/karpenter
      path: pkg/controllers/nodepool
      commit: "2266468104f36373ed002241afaee2d3bbc26078"
    checks:
      - isIfPresent: [ValidationSucceeded, NodeClassReady]
      - when: { named: beforeConditions }
        else:
          - is: Ready
      # Ready leaves it out. It is Unknown until the pool has launched a node.
      - heldBy: NodeRegistrationHealthy=False
      - when: { has: spec.replicas }
        then:
          - counts: status.nodes
            wanted: spec.replicas
    waives:
      status: Releases before v1 write no conditions.
      condition=NodeRegistrationHealthy: It is Unknown until a node has been launched.

  - kinds: NodeClaim,Machine.karpenter.sh
    evidence:
      level: controller
      repository: kubernetes-sigs/karpenter
      path: pkg/controllers/nodeclaim/lifecycle
      commit: "2266468104f36373ed002241afaee2d3bbc26078"
    checks:
      - isIfPresent: [Launched, Registered, Initialized]
      - is: Ready
    waives:
      generation: Its spec cannot change.

  - kinds: Provisioner.karpenter.sh
    evidence:
      level: controller
      repository: kubernetes-sigs/karpenter
      path: pkg/controllers/nodepool/counter/controller.go
      commit: "3d8192ce1f"
    checks:
      - isIfPresent: [Active, Ready]
    waives:
      status: It has none until it has launched a node.
      generation: Its controller records no generation.

  - kinds: EC2NodeClass,AWSNodeTemplate.karpenter.k8s.aws
    evidence:
      level: controller
      repository: aws/karpenter-provider-aws
      path: pkg/controllers/nodeclass
      commit: "1d927085dd81a9df9301e613f371dac5b4d16bfe"
    checks:
      - isIfPresent:
          [AMIsReady, SubnetsReady, SecurityGroupsReady, InstanceProfileReady, ValidationSucceeded]
      - when: { named: beforeConditions }
        then:
          - each: status.subnets
            checks:
              - field: status.id
          - each: status.securityGroups
            checks:
              - field: status.id
        else:
          - is: Ready

  - kinds: AKSNodeClass.karpenter.azure.com
    evidence:
      level: controller
      repository: Azure/karpenter-provider-azure
      path: pkg/controllers/nodeclass/status
      commit: "352646f599290c3a6d2f9710fb535a7b288f88ed"
    checks:
      - is: Ready
