project: Karpenter
rules:
  - kinds: NodePool.karpenter.sh
    evidence:
      level: docs
      repository: kubernetes-sigs/karpenter
      path: pkg/apis/v1/nodepool_status.go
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
      level: docs
      repository: kubernetes-sigs/karpenter
      path: pkg/apis/v1/nodeclaim_status.go
    checks:
      - isIfPresent: [Launched, Registered, Initialized]
      - is: Ready

  - kinds: Provisioner.karpenter.sh
    evidence:
      level: docs
      repository: kubernetes-sigs/karpenter
      path: pkg/apis/v1alpha5/provisioner_status.go
    checks:
      - isIfPresent: [Active, Ready]
    waives:
      status: Its status is optional.

  - kinds: EC2NodeClass,AWSNodeTemplate.karpenter.k8s.aws
    evidence:
      level: docs
      repository: aws/karpenter-provider-aws
      path: pkg/apis/v1/ec2nodeclass_status.go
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
      level: docs
      repository: Azure/karpenter-provider-azure
      path: pkg/apis/v1beta1/aksnodeclass_status.go
    checks:
      - is: Ready
