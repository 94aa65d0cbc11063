- healthy:
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: { name: default, generation: 2 }
    spec: { limits: { cpu: 100 } }
    status:
      conditions:
        - { type: NodeClassReady, status: "True", observedGeneration: 2 }
        - { type: NodeRegistrationHealthy, status: Unknown, observedGeneration: 2 }
        - { type: Ready, status: "True", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: its nodes cannot join
      with:
        {
          status:
            {
              conditions:
                [
                  { type: NodeRegistrationHealthy, status: "False" },
                  { type: Ready, status: "True" },
                ],
            },
        }
      says: NodeRegistrationHealthy
    - why: a static pool is short
      with: { spec: { replicas: 3 }, status: { nodes: 1 } }
      says: wanted 3
  alsoHealthy:
    - why: it predates conditions
      with: { apiVersion: karpenter.sh/v1beta1, status: null }

- healthy:
    apiVersion: karpenter.sh/v1
    kind: NodeClaim
    metadata: { name: default-x7, generation: 2 }
    spec: { nodeClassRef: { name: default } }
    status:
      conditions:
        - { type: Launched, status: "True" }
        - { type: Registered, status: "True" }
        - { type: Initialized, status: "True" }
        - { type: Ready, status: "True" }
  broken:
    - why: there is no capacity
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Launched, status: "False", reason: InsufficientCapacity },
                  { type: Ready, status: "False" },
                ],
            },
        }
      says: InsufficientCapacity

- healthy:
    apiVersion: karpenter.k8s.aws/v1
    kind: EC2NodeClass
    metadata: { name: default, generation: 2 }
    spec: { role: node }
    status:
      subnets:
        - { id: subnet-1 }
      securityGroups:
        - { id: sg-1 }
      conditions:
        - { type: SubnetsReady, status: "True", observedGeneration: 2 }
        - { type: Ready, status: "True", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: an old one is not resolved yet
      with: { apiVersion: karpenter.k8s.aws/v1beta1, status: null }
      says: subnets is empty
  broken:
    - why: no subnet matches
      with:
        {
          status:
            {
              conditions:
                [
                  { type: SubnetsReady, status: "False", reason: SubnetsNotFound },
                  { type: Ready, status: "False" },
                ],
            },
        }
      says: SubnetsNotFound
  alsoHealthy:
    - why: it predates conditions
      with: { apiVersion: karpenter.k8s.aws/v1beta1, status: { conditions: null } }

- healthy:
    apiVersion: karpenter.sh/v1alpha5
    kind: Provisioner
    status: { resources: { cpu: "8" } }

- healthy:
    apiVersion: karpenter.azure.com/v1beta1
    kind: AKSNodeClass
    status: { conditions: [ImagesReady=True@2, SubnetsReady=True@2, Ready=True@2] }
