- healthy:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    metadata: { name: edge, generation: 2 }
    spec: {}
    status:
      phase: Provisioned
      observedGeneration: 2
      conditions:
        - { type: Ready, status: "True" }
        - { type: TopologyReconciled, status: "True" }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
  broken:
    - why: its topology is behind
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: TopologyReconciled, status: "False", reason: ControlPlaneUpgradePending },
                ],
            },
        }
      says: UpgradePending
    - why: only the newer conditions show a rollout
      with: { status: { v1beta2: { conditions: [{ type: RollingOut, status: "True" }] } } }
      says: RollingOut

- healthy:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    metadata: { name: edge, generation: 2 }
    spec: {}
    status:
      phase: Provisioned
      conditions:
        - { type: Available, status: "True", observedGeneration: 2 }
        - { type: RollingOut, status: "False", observedGeneration: 2 }
        - { type: Paused, status: "False", observedGeneration: 2 }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
  broken:
    - why: a worker is down
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "True" },
                  { type: WorkerMachinesReady, status: "False", reason: NotReady },
                ],
            },
        }
      says: WorkerMachinesReady
  alsoHealthy:
    - why: its provider does not report rollouts
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "True" },
                  { type: RollingOut, status: Unknown },
                  { type: WorkerMachinesUpToDate, status: Unknown },
                ],
            },
        }

- healthy:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Machine
    metadata: { name: edge-a, generation: 2 }
    spec: {}
    status: { phase: Running, conditions: [{ type: Ready, status: "True" }] }
  broken:
    - why: it failed
      with: { status: { phase: Failed, failureMessage: instance is gone } }
      state: Failed
      says: instance is gone
    - why: its node is down
      with:
        {
          status:
            {
              conditions: [{ type: Ready, status: "True" }, { type: NodeHealthy, status: "False" }],
            },
        }
      says: NodeHealthy

- healthy:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachineDeployment
    metadata: { name: workers, generation: 2 }
    spec: { replicas: 2 }
    status:
      phase: Running
      replicas: 2
      readyReplicas: 2
      upToDateReplicas: 2
      conditions:
        - { type: Available, status: "True" }
  broken:
    - why: a machine is old
      with: { status: { upToDateReplicas: 1 } }
      says: upToDateReplicas is 1

- healthy:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineSet
    metadata: { name: workers-a, generation: 2 }
    spec: { replicas: 0 }
    status: { observedGeneration: 2 }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not reported }
  broken:
    - { why: it has no machine, with: { spec: { replicas: 1 } }, says: wanted 1 }

- healthy:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: { name: workers, generation: 2 }
    spec: {}
    status:
      expectedMachines: 2
      currentHealthy: 2
      conditions:
        - { type: RemediationAllowed, status: "True" }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not reported }
  broken:
    - why: a machine is unhealthy
      with: { status: { currentHealthy: 1 } }
      says: currentHealthy is 1
  alsoHealthy:
    - why: it selects no machine
      with: { status: { expectedMachines: null, currentHealthy: null } }

- healthy:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    metadata: { name: edge, generation: 2 }
    spec: { replicas: 3, version: v1.31.2 }
    status:
      replicas: 3
      readyReplicas: 3
      updatedReplicas: 3
      version: v1.31.2
      conditions:
        - { type: Ready, status: "True" }
        - { type: Available, status: "True" }
  stale:
    - { why: an upgrade is asked for, with: { spec: { version: v1.32.0 } }, says: v1.32.0 }
  broken:
    - why: etcd is unhealthy
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Available, status: "True" },
                  { type: EtcdClusterHealthy, status: "False" },
                ],
            },
        }
      says: EtcdClusterHealthy

- healthy:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSCluster
    metadata: { name: edge, generation: 2 }
    spec: { region: eu-west-1 }
    status: { ready: true, conditions: [{ type: Ready, status: "True" }] }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no Ready }
  broken:
    - why: it broke after it was provisioned
      with:
        { status: { conditions: [{ type: Ready, status: "False", reason: LoadBalancerFailed }] } }
      says: LoadBalancerFailed
  alsoHealthy:
    - why: it follows the newer contract
      with: { status: { ready: null, conditions: null, initialization: { provisioned: true } } }

- healthy:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: { name: workers, generation: 2 }
    spec: { template: { spec: { instanceType: m6i.large } } }

- healthy:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: AzureClusterIdentity
    metadata: { name: main, generation: 2 }
    spec: { type: WorkloadIdentity }

- healthy:
    apiVersion: addons.cluster.x-k8s.io/v1beta1
    kind: ClusterResourceSet
    metadata: { name: cni, generation: 2 }
    spec: { strategy: Reconcile }
    status: { observedGeneration: 2 }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not reported }
  broken:
    - why: applying failed
      with:
        {
          status:
            { conditions: [{ type: ResourcesApplied, status: "False", reason: ApplyFailed }] },
        }
      says: ApplyFailed

- healthy:
    apiVersion: operator.cluster.x-k8s.io/v1alpha2
    kind: CoreProvider
    metadata: { name: cluster-api, generation: 2 }
    spec: { version: v1.9.0 }
    status:
      installedVersion: v1.9.0
      conditions:
        - { type: Ready, status: "True" }
        - { type: ProviderInstalled, status: "True" }
  stale:
    - why: an upgrade is asked for
      with: { spec: { version: v1.10.0 } }
      says: installedVersion is v1.9.0
