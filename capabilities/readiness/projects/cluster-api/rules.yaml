project: Cluster API
shared:
  - &settled
    all:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - fieldNot: status.failureMessage
      - isNot: [RollingOut, ScalingUp, ScalingDown, Remediating]
      # None of these conditions is False. Unknown passes, and so does an old stamp.
      - heldBy: Available=False
      - heldBy: TopologyReconciled=False
      - heldBy: MachinesReady=False
      - heldBy: MachinesUpToDate=False
      - heldBy: ControlPlaneMachinesReady=False
      - heldBy: ControlPlaneMachinesUpToDate=False
      - heldBy: WorkerMachinesReady=False
      - heldBy: WorkerMachinesUpToDate=False
      - named: steadyInV1beta2
  # v1beta2 renamed the summary condition from Ready to Available.
  - &summary
    when: { publishes: Available }
    then:
      - is: Available
      - isIfPresent: Ready
    else:
      - is: Ready
  - &rolledOut
    all:
      - counts: [status.readyReplicas, status.replicas]
        wanted: spec.replicas
      - when: { has: status.upToDateReplicas }
        then:
          - counts: status.upToDateReplicas
            wanted: spec.replicas
        else:
          - counts: status.updatedReplicas
            wanted: spec.replicas
rules:
  - kinds: Cluster.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/cluster_types.go
    checks:
      - *settled
      - field: status.phase
        in: Provisioned
      - *summary
    waives:
      condition=RollingOut: It is Unknown if the provider does not report rollouts.
      condition=WorkerMachinesUpToDate: It is Unknown if the provider does not report rollouts.
      condition=ControlPlaneMachinesUpToDate: It is Unknown if the provider does not report rollouts.

  - kinds: Machine.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/machine_phase_types.go
    checks:
      # A failed machine is replaced, never repaired.
      - failsAt: status.phase
        in: Failed
      - *settled
      - field: status.phase
        in: Running
      - isIfPresent: [Ready, NodeHealthy]

  - kinds: MachineSet.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/machineset_types.go
    checks:
      - *settled
      - named: reported
      - when: { has: spec.replicas }
        then:
          - counts: [status.readyReplicas, status.replicas]
            wanted: spec.replicas
        else:
          - is: MachinesReady
      - isIfPresent: Ready

  - kinds: MachineDeployment.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/condition_consts.go
    checks:
      - *settled
      - field: status.phase
        in: Running
      - isIfPresent: [Available, Ready]
      - *rolledOut

  - kinds: MachinePool.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/condition_consts.go
    checks:
      - *settled
      - field: status.phase
        in: Running
      - isIfPresent: [Available, Ready]

  - kinds: MachineHealthCheck.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/machinehealthcheck_types.go
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      # A MachineHealthCheck of Cluster API, or of OpenShift's fork of it. It may select no machine.
      - when: { has: status.expectedMachines }
        then:
          - counts: status.currentHealthy
            wanted: status.expectedMachines
        else:
          - named: reported
      - isIfPresent: RemediationAllowed

  - kinds: ClusterClass.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/clusterclass_types.go
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - named: reported
      - isIfPresent: [VariablesReady, VariablesReconciled]

  - kinds: KubeadmControlPlane,RKE2ControlPlane,KThreesControlPlane.controlplane.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/condition_consts.go
    checks:
      - *settled
      - *summary
      - heldBy: EtcdClusterHealthy=False
      - heldBy: ControlPlaneComponentsHealthy=False
      - *rolledOut

  - kinds: AWSManagedControlPlane.controlplane.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api-provider-aws
      path: controlplane/eks/api/v1beta2/conditions_consts.go
    checks:
      - isNot: [EKSControlPlaneCreating, EKSControlPlaneUpdating]
      # What every provider must report: `status.ready`, or since v1beta2 a step of initialization.
      - *settled
      - when: { has: status.ready }
        then:
          - field: status.ready
            in: true
        else:
          - when: { has: status.initialization.controlPlaneInitialized }
            then:
              - field: status.initialization.controlPlaneInitialized
                in: true
            else:
              - *summary
      # Both of those fields stay true once they are set.
      - isIfPresent: Ready

  - kinds: "*.controlplane.cluster.x-k8s.io"
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: docs/book/src/developer/providers/contracts
    checks:
      - when: { named: isData }
        else:
          - *settled
          - when: { has: status.ready }
            then:
              - field: status.ready
                in: true
            else:
              - when: { has: status.initialization.controlPlaneInitialized }
                then:
                  - field: status.initialization.controlPlaneInitialized
                    in: true
                else:
                  - *summary
          - isIfPresent: Ready

  - kinds: "*.bootstrap.cluster.x-k8s.io"
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: docs/book/src/developer/providers/contracts
    checks:
      - when: { named: isData }
        else:
          - *settled
          - when: { has: status.ready }
            then:
              - field: status.ready
                in: true
            else:
              - when: { has: status.initialization.dataSecretCreated }
                then:
                  - field: status.initialization.dataSecretCreated
                    in: true
                else:
                  - *summary
          - isIfPresent: Ready

  - kinds: "*.infrastructure.cluster.x-k8s.io"
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: docs/book/src/developer/providers/contracts
    checks:
      - when: { named: isData }
        else:
          - *settled
          - when: { has: status.ready }
            then:
              - field: status.ready
                in: true
            else:
              - when: { has: status.initialization.provisioned }
                then:
                  - field: status.initialization.provisioned
                    in: true
                else:
                  - *summary
          - isIfPresent: Ready
    waives:
      status: Templates and identities are plain data.

  # Unlike the identities of other providers, this one has a controller.
  - kinds: VSphereClusterIdentity.infrastructure.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api-provider-vsphere
      path: apis/v1beta1
    checks:
      - field: status.ready
        in: true

  - kinds: VSphereFailureDomain.infrastructure.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api-provider-vsphere
      path: apis/v1beta1
    checks: []

  # A set that selects no cluster has no such condition.
  - kinds: ClusterResourceSet.addons.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/addons/v1beta2/clusterresourceset_types.go
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - named: reported
      - isIfPresent: ResourcesApplied

  - kinds: HelmChartProxy,HelmReleaseProxy.addons.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api-addon-provider-helm
      path: api/v1alpha1
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - is: Ready

  - kinds: ExtensionConfig.runtime.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/runtime/v1beta2
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - is: Discovered

  - kinds: IPAddressClaim.ipam.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/ipam/v1beta2
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - field: status.addressRef.name
      - isIfPresent: Ready

  - kinds: InClusterIPPool,GlobalInClusterIPPool.ipam.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api-ipam-provider-in-cluster
      path: api/v1alpha2
    checks:
      - field: status.ipAddresses

  - kinds: MachineDrainRule.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api
    checks: []

  - kinds: ClusterResourceSetBinding.addons.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api
    checks: []

  - kinds: IPAddress.ipam.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api
    checks: []

  - kinds: Provider.clusterctl.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api
    checks: []

  # Ready mirrors the provider's Deployment, which may still be the old one.
  - kinds: "*.operator.cluster.x-k8s.io"
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api-operator
      path: api/v1alpha2/conditions_consts.go
    checks:
      - heldBy: PreflightCheckPassed=False
      - heldBy: ProviderInstalled=False
      - heldBy: ProviderUpgraded=False
      - is: Ready
      - sameIfSet: [status.installedVersion, spec.version]
