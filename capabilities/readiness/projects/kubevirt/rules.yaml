project: KubeVirt
shared:
  - &scaled
    all:
      - isNot: ReplicaFailure
      - counts: [status.readyReplicas, status.replicas]
        wanted: spec.replicas
  # The three conditions of OpenShift's operators, which KubeVirt's also use.
  - &operatorSettled
    all:
      - isNot: [Degraded, Progressing]
      - is: Available
  - &deployed
    all:
      - *operatorSettled
      - sameIfSet: [status.observedVersion, status.targetVersion]
      - fieldIfSet: status.phase
        in: Deployed
  - &running
    all:
      - isIfPresent: Synchronized
      - isNot: [Paused, HotVCPUChange, HotMemoryChange, VolumesChange]
rules:
  - kinds: VirtualMachine.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/virt-controller/watch/vm/vm.go
      commit: "d923fdb815cd"
    checks:
      # The status takes the new generation before the guest begins to shut down.
      - when: { has: spec.runStrategy, in: Halted }
        then:
          - pausedBy: spec.runStrategy
      - pausedBy: spec.running
        in: false
      - explained: status.printableStatus
        checks:
          - field: status.ready
            in: true
      # It stays ready while the guest shuts down or migrates.
      - fieldIfSet: status.printableStatus
        in: Running
      - cel: "!has(status.stateChangeRequests) || size(status.stateChangeRequests) == 0"
        message: a stop or restart is requested
      - isIfPresent: Ready
      - isNot: [Failure, RestartRequired, ManualRecoveryRequired]
      - *running

  # An instance that has stopped, even cleanly, never runs again.
  - kinds: VirtualMachineInstance.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/virt-controller/watch/vmi/lifecycle.go
      commit: "d923fdb815cd"
    checks:
      - ends: status.phase
        in: Running
        fails: [Failed, Succeeded]
      - is: Ready
      - *running
    waives:
      status.phaseTransitionTimestamps: It lists past phases.
      generation: Its status records no generation.

  - kinds: VirtualMachineInstanceReplicaSet.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/virt-controller/watch/replicaset/replicaset.go
      commit: "d923fdb815cd"
    checks:
      - *scaled
    waives:
      generation: Its status records no generation.

  - kinds: VirtualMachinePool.pool.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/virt-controller/watch/pool/pool.go
      commit: "d923fdb815cd"
    checks:
      - *scaled
    waives:
      generation: Its status records no generation.

  - kinds: VirtualMachineInstanceMigration.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/virt-controller/watch/migration/migration.go
      commit: "d923fdb815cd"
    checks:
      - ends: status.phase
        in: Succeeded
        fails: Failed
    waives:
      status.phaseTransitionTimestamps: It lists past phases.
      generation: It runs once, and its status records no generation.

  - kinds: KubeVirt.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/virt-operator/kubevirt.go
      commit: "d923fdb815cd"
    checks:
      - *operatorSettled
      - sameIfSet: [status.observedKubeVirtVersion, status.targetKubeVirtVersion]
      - sameIfSet: [status.observedDeploymentID, status.targetDeploymentID]
      - isIfPresent: Synchronized
      - fieldIfSet: status.phase
        in: Deployed

  - kinds: VirtualMachineSnapshot,VirtualMachineSnapshotContent.snapshot.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/storage/snapshot/snapshot.go
      commit: "d923fdb815cd"
    checks:
      - failsAt: status.phase
        in: Failed
      - field: status.readyToUse
        in: true
      - fieldIfSet: status.phase
        in: Succeeded
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: VirtualMachineRestore.snapshot.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/storage/snapshot/restore.go
      commit: "d923fdb815cd"
    checks:
      - failsOn: Failure
      - field: status.complete
        in: true
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: VirtualMachineClone.clone.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/virt-controller/watch/clone/clone.go
      commit: "d923fdb815cd"
    checks:
      - ends: status.phase
        in: Succeeded
        fails: Failed
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: VirtualMachineExport.export.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/storage/export/export/export.go
      commit: "d923fdb815cd"
    checks:
      - field: status.phase
        in: Ready
    waives:
      generation: Its status records no generation.

  - kinds: "*.instancetype.kubevirt.io"
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/instancetype/controller/vm/controller.go
      commit: "d923fdb815cd"
    checks: []

  - kinds: MigrationPolicy.migrations.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/virt-controller
      commit: "d923fdb815cd"
    checks: []

  - kinds: VirtualMachineInstancePreset.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/kubevirt
      path: pkg/virt-controller
      commit: "d923fdb815cd"
    checks: []

  - kinds: CDI.cdi.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/controller-lifecycle-operator-sdk
      path: pkg/sdk/reconciler/reconciler.go
      commit: "76d2eaee7f72"
    checks:
      - *deployed
    waives:
      generation: Its status records no generation.

  - kinds: HyperConverged.hco.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/hyperconverged-cluster-operator
      path: controllers/hyperconverged/hyperconverged_controller.go
      commit: "03da3cff7325"
    checks:
      - *operatorSettled
      - isIfPresent: ReconcileComplete

  - kinds: SSP.ssp.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/ssp-operator
      path: internal/controllers/ssp_controller.go
      commit: "e918359d0d93"
    checks:
      - pausedBy: status.paused
        in: true
      - *deployed

  - kinds: HostPathProvisioner.hostpathprovisioner.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/hostpath-provisioner-operator
      path: pkg/controller/hostpathprovisioner/controller.go
      commit: "03d4d6711f6a"
    checks:
      - *deployed
    waives:
      generation: Its status records no generation.

  - kinds: NetworkAddonsConfig.networkaddonsoperator.network.kubevirt.io
    evidence:
      level: controller
      repository: kubevirt/cluster-network-addons-operator
      path: pkg/controller/statusmanager/status_manager.go
      commit: "28ecce36f609"
    checks:
      - *deployed
    waives:
      generation: Its status records no generation.
