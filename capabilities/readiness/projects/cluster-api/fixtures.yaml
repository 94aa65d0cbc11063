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
    status: { observedGeneration: 2, phase: Running, conditions: [{ type: Ready, status: "True" }] }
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
      observedGeneration: 2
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
    - { why: it is not reconciled yet, with: { status: null }, says: has not observed }
  broken:
    - { why: it has no machine, with: { spec: { replicas: 1 } }, says: wanted 1 }

- healthy:
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineHealthCheck
    metadata: { name: workers, generation: 2 }
    spec: {}
    status:
      observedGeneration: 2
      expectedMachines: 2
      currentHealthy: 2
      conditions:
        - { type: RemediationAllowed, status: "True" }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: has not observed }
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
      observedGeneration: 2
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
    - { why: it is not reconciled yet, with: { status: null }, says: has not observed }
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
      observedGeneration: 2
      installedVersion: v1.9.0
      conditions:
        - { type: Ready, status: "True" }
        - { type: ProviderInstalled, status: "True" }
  stale:
    - why: an upgrade is asked for
      with: { spec: { version: v1.10.0 } }
      says: installedVersion is v1.9.0

- healthy:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Cluster
    spec: { controlPlaneRef: { name: edge } }
    status:
      {
        phase: Provisioned,
        observedGeneration: 2,
        controlPlane: { desiredReplicas: 3, replicas: 3, readyReplicas: 3 },
        workers: { desiredReplicas: 4, replicas: 4, readyReplicas: 4, availableReplicas: 4 },
        conditions:
          [Available=True@2, ControlPlaneMachinesReady=True@2, WorkerMachinesReady=True@2],
      }
  alsoHealthy:
    - why: its workers are a MachinePool
      with:
        {
          status.conditions:
            &pooled [
              Available=Unknown:AvailableUnknown,
              {
                type: WorkersAvailable,
                status: Unknown,
                reason: AvailableUnknown,
                message: "MachinePool a: not reported",
              },
              RemoteConnectionProbe=True,
              InfrastructureReady=True,
              ControlPlaneAvailable=True,
              RollingOut=Unknown:RollingOutUnknown,
              ScalingUp=Unknown:ScalingUpUnknown,
              ScalingDown=Unknown:ScalingDownUnknown,
            ],
        }
  broken:
    - why: a node is silent
      with: { status.conditions: [Available=True, ControlPlaneMachinesReady=Unknown:ReadyUnknown] }
      says: ReadyUnknown
    - why: only the newer conditions show a silent node
      with: { status.v1beta2.conditions: [WorkerMachinesReady=Unknown:ReadyUnknown] }
      says: ReadyUnknown
    - why: its hosted control plane is short
      with: { status.controlPlane.readyReplicas: 2 }
      says: readyReplicas is 2
    - why: its MachinePool is short
      with: { status.conditions: *pooled, status.workers.availableReplicas: 3 }
      says: availableReplicas is 3
    - why: it cannot be reached
      with: { status.conditions: [Available=Unknown:AvailableUnknown] }
      says: Available=Unknown

- healthy:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: MachinePool
    spec: { replicas: 2 }
    status:
      {
        phase: Running,
        observedGeneration: 2,
        replicas: 2,
        readyReplicas: 2,
        upToDateReplicas: 2,
        conditions: [Paused=False@2],
      }
  broken:
    - why: a machine is old
      with: { status.upToDateReplicas: 1 }
      says: upToDateReplicas is 1

- healthy:
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: ClusterClass
    status:
      { observedGeneration: 2, conditions: [VariablesReady=True@2, RefVersionsUpToDate=False@2] }
  stale:
    - why: it was only found not to be paused
      with: { status.observedGeneration: null, status.conditions: [Paused=False@2] }
      says: has not observed

- healthy:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: RKE2ControlPlane
    spec: { replicas: 1 }
    status:
      {
        observedGeneration: 2,
        replicas: 1,
        readyReplicas: 1,
        updatedReplicas: 1,
        conditions: [Ready=True, Available=True],
      }

- healthy:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: AWSManagedControlPlane
    status:
      {
        observedGeneration: 2,
        ready: true,
        conditions: [Ready=True, EKSControlPlaneCreating=False:created],
      }
  broken:
    - why: it is updating
      with: { status.conditions: [Ready=True, EKSControlPlaneUpdating=True] }
      says: Updating

- healthy:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: GCPManagedControlPlane
    status: { ready: true, conditions: [Ready=True] }

- healthy:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfig
    status:
      {
        observedGeneration: 2,
        initialization: { dataSecretCreated: true },
        conditions: [Ready=True@2],
      }

- healthy:
    apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
    kind: KubeadmConfigTemplate
    spec: { template: {} }

- healthy:
    apiVersion: controlplane.cluster.x-k8s.io/v1beta2
    kind: KubeadmControlPlaneTemplate
    spec: { template: {} }

- healthy:
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
    kind: VSphereClusterIdentity
    status: { ready: true }

- healthy:
    apiVersion: addons.cluster.x-k8s.io/v1alpha1
    kind: HelmChartProxy
    status: { observedGeneration: 2, conditions: [Ready=True, HelmReleaseProxiesReady=True] }

- healthy:
    apiVersion: runtime.cluster.x-k8s.io/v1beta2
    kind: ExtensionConfig
    status: { conditions: [Discovered=True@2, Paused=False@2] }

- healthy:
    apiVersion: ipam.cluster.x-k8s.io/v1beta2
    kind: IPAddressClaim
    status: { addressRef: { name: a } }

- healthy:
    apiVersion: ipam.cluster.x-k8s.io/v1alpha2
    kind: InClusterIPPool
    status: { ipAddresses: { total: 8, free: 8, used: 0 } }
