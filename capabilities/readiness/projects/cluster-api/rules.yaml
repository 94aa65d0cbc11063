project: Cluster API
shared:
  - &steady
    all:
      - isNot: [RollingOut, ScalingUp, ScalingDown, Remediating]
      - heldBy: Available=False
      - heldBy: TopologyReconciled=False
      - heldBy: MachinesReady=False
      - heldBy: MachinesUpToDate=False
  - &settled
    all:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - fieldNot: status.failureMessage
      - *steady
      # Read as v1beta1, an object keeps its newer conditions under status.v1beta2.
      - when: { has: status.v1beta2.conditions }
        then:
          - within: v1beta2
            checks: [*steady]
  # A Cluster is Available with a quorum. A machine whose node is missing or silent is Unknown.
  - &allMachines
    all:
      - isIfPresent: [ControlPlaneMachinesReady, WorkerMachinesReady]
      - heldBy: ControlPlaneMachinesUpToDate=False
      - heldBy: WorkerMachinesUpToDate=False
      - { heldBy: RollingOut=Unknown, reasons: InternalError }
      - {
          countsIfSet: status.controlPlane.readyReplicas,
          wanted: status.controlPlane.desiredReplicas,
        }
      - { countsIfSet: status.controlPlane.replicas, wanted: status.controlPlane.desiredReplicas }
      - {
          countsIfSet: status.controlPlane.upToDateReplicas,
          wanted: status.controlPlane.desiredReplicas,
        }
      - when: { has: status.workers.desiredReplicas }
        then:
          - counts: [status.workers.readyReplicas, status.workers.replicas]
            wanted: status.workers.desiredReplicas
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
  - &controlPlane
    all:
      - *settled
      - *summary
      - heldBy: EtcdClusterHealthy=False
      - heldBy: ControlPlaneComponentsHealthy=False
      - *rolledOut
rules:
  - kinds: Cluster.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: core/reconcilers/cluster/cluster_controller_status.go
      commit: "ae7ff047db49"
    checks:
      - *settled
      - field: status.phase
        in: Provisioned
      - isIfPresent: ControlPlaneInitialized
      - when: { shows: WorkersAvailable=Unknown, reasons: AvailableUnknown }
        then:
          # A MachinePool has no Available condition, which leaves the Cluster's Unknown for good.
          - cel: >-
              !has(spec.availabilityGates) && status.conditions.exists(c,
              c.type == "WorkersAvailable" && c.message.contains("MachinePool") &&
              !c.message.contains("MachineDeployment"))
            message: WorkersAvailable=Unknown
          - is: [RemoteConnectionProbe, InfrastructureReady, ControlPlaneAvailable]
          - counts: status.workers.availableReplicas
            wanted: status.workers.desiredReplicas
        else:
          - *summary
      - *allMachines
      - when: { has: status.v1beta2.conditions }
        then:
          - within: v1beta2
            checks: [*allMachines]
    waives:
      condition=WorkerMachinesUpToDate: It is Unknown if the provider does not report rollouts.
      condition=ControlPlaneMachinesUpToDate: It is Unknown if the provider does not report rollouts.
      condition=RollingOut: It stays Unknown with a MachinePool, which does not report it. The counts stand in.
      condition=ScalingUp: It stays Unknown with a MachinePool, which does not report it. The counts stand in.
      condition=ScalingDown: It stays Unknown with a MachinePool, which does not report it. The counts stand in.
      condition=Available: It stays Unknown with a MachinePool, which does not report it. The counts stand in.

  - kinds: Machine.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: core/reconcilers/machine/machine_controller_status.go
      commit: "ae7ff047db49"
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
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: core/reconcilers/machineset/machineset_controller_status.go
      commit: "ae7ff047db49"
    checks:
      - *settled
      - named: observed
      - when: { has: spec.replicas }
        then:
          - counts: [status.readyReplicas, status.replicas]
            wanted: spec.replicas
        else:
          - is: MachinesReady
      - isIfPresent: Ready

  - kinds: MachineDeployment.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: core/reconcilers/machinedeployment/machinedeployment_status.go
      commit: "ae7ff047db49"
    checks:
      - *settled
      - field: status.phase
        in: Running
      - isIfPresent: [Available, Ready]
      - *rolledOut

  - kinds: MachinePool.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: core/reconcilers/machinepool/machinepool_controller_phases.go
      commit: "ae7ff047db49"
    checks:
      - *settled
      - field: status.phase
        in: Running
      - isIfPresent: [Available, Ready]
      # Running says only that enough nodes are ready, old or new.
      - { countsIfSet: status.replicas, wanted: spec.replicas }
      - { countsIfSet: status.upToDateReplicas, wanted: spec.replicas }

  - kinds: MachineHealthCheck.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: core/reconcilers/machinehealthcheck/machinehealthcheck_controller.go
      commit: "ae7ff047db49"
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      # It may select no machine.
      - when: { has: status.expectedMachines }
        then:
          - counts: status.currentHealthy
            wanted: status.expectedMachines
        else:
          - named: observed
      - isIfPresent: RemediationAllowed

  - kinds: ClusterClass.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: core/reconcilers/clusterclass/clusterclass_controller_status.go
      commit: "ae7ff047db49"
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - isIfPresent: [VariablesReady, VariablesReconciled]
      # Paused=False is written alone, before any work is done.
      - named: observed

  - kinds: KubeadmControlPlane.controlplane.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: controlplane/kubeadm/reconcilers/kubeadmcontrolplane/status.go
      commit: "ae7ff047db49"
    checks:
      - *controlPlane

  - kinds: RKE2ControlPlane,KThreesControlPlane.controlplane.cluster.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/condition_consts.go
    checks:
      - *controlPlane

  - kinds: AWSManagedControlPlane.controlplane.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api-provider-aws
      path: pkg/cloud/services/eks/cluster.go
      commit: "2cf09d78547d"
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
    waives:
      status: Templates and identities are plain data.
      generation: The contract does not ask a provider to record a generation.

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
    waives:
      status: Templates and identities are plain data.
      generation: The contract does not ask a provider to record a generation.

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
      generation: The contract does not ask a provider to record a generation.

  # Unlike the identities of other providers, this one has a controller.
  - kinds: VSphereClusterIdentity.infrastructure.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api-provider-vsphere
      path: controllers/vsphereclusteridentity_controller.go
      commit: "111a1ba9bc52"
    checks:
      - field: status.ready
        in: true
    waives:
      generation: Its v1beta1 status records no generation.

  - kinds: VSphereFailureDomain.infrastructure.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api-provider-vsphere
      path: api/govmomi/v1beta2/vspherefailuredomain_types.go
      commit: "111a1ba9bc52"
    checks: []

  # A set that selects no cluster has no such condition.
  - kinds: ClusterResourceSet.addons.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: core/reconcilers/clusterresourceset/clusterresourceset_controller.go
      commit: "ae7ff047db49"
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - isIfPresent: ResourcesApplied
      - named: observed

  - kinds: HelmChartProxy,HelmReleaseProxy.addons.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api-addon-provider-helm
      path: controllers/helmchartproxy/helmchartproxy_controller.go
      commit: "8c581411b5c0"
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - is: Ready

  - kinds: ExtensionConfig.runtime.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: core/reconcilers/extensionconfig/extensionconfig_controller.go
      commit: "ae7ff047db49"
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - is: Discovered

  - kinds: IPAddressClaim.ipam.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api-ipam-provider-in-cluster
      path: pkg/ipamutil/reconciler.go
      commit: "bc27dd724e20"
    checks:
      - pausedByAnnotation: cluster.x-k8s.io/paused
      - field: status.addressRef.name
      - isIfPresent: Ready
    waives:
      generation: Its status records no generation.

  - kinds: InClusterIPPool,GlobalInClusterIPPool.ipam.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api-ipam-provider-in-cluster
      path: internal/controllers/inclusterippool.go
      commit: "bc27dd724e20"
    checks:
      - field: status.ipAddresses
    waives:
      generation: Its status records no generation.

  - kinds: MachineDrainRule.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: api/core/v1beta2/machinedrainrules_types.go
      commit: "ae7ff047db49"
    checks: []

  - kinds: ClusterResourceSetBinding.addons.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: api/addons/v1beta2/clusterresourcesetbinding_types.go
      commit: "ae7ff047db49"
    checks: []

  - kinds: IPAddress.ipam.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: api/ipam/v1beta2/ipaddress_types.go
      commit: "ae7ff047db49"
    checks: []

  - kinds: Provider.clusterctl.cluster.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api
      path: cmd/clusterctl/api/v1alpha3/provider_type.go
      commit: "ae7ff047db49"
    checks: []

  # Ready mirrors the provider's Deployment, which may still be the old one.
  - kinds: "*.operator.cluster.x-k8s.io"
    evidence:
      level: controller
      repository: kubernetes-sigs/cluster-api-operator
      path: internal/controller/healthcheck/healthcheck_controller.go
      commit: "46918b657109"
    checks:
      - heldBy: PreflightCheckPassed=False
      - heldBy: ProviderInstalled=False
      - heldBy: ProviderUpgraded=False
      - is: Ready
      - sameIfSet: [status.installedVersion, spec.version]
