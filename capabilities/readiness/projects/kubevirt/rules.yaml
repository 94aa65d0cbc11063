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
rules:
  - kinds: VirtualMachine.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/core/v1/types.go
    checks:
      - explained: status.printableStatus
        checks:
          - field: status.ready
            in: true
      - isIfPresent: Ready
      - isNot: [Failure, RestartRequired]

  # An instance that has stopped, even cleanly, never runs again.
  - kinds: VirtualMachineInstance.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/core/v1/types.go
    checks:
      - ends: status.phase
        in: Running
        fails: [Failed, Succeeded]
      - is: Ready
    waives:
      status.phaseTransitionTimestamps: It lists past phases.

  - kinds: VirtualMachineInstanceReplicaSet.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/core/v1/types.go
    checks:
      - *scaled

  - kinds: VirtualMachinePool.pool.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/pool/v1alpha1
    checks:
      - *scaled

  - kinds: VirtualMachineInstanceMigration.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/core/v1/types.go
    checks:
      - ends: status.phase
        in: Succeeded
        fails: Failed

  - kinds: KubeVirt.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/core/v1/types.go
    checks:
      - *operatorSettled
      - sameIfSet: [status.observedKubeVirtVersion, status.targetKubeVirtVersion]
      - sameIfSet: [status.observedDeploymentID, status.targetDeploymentID]

  - kinds: VirtualMachineSnapshot,VirtualMachineSnapshotContent.snapshot.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/snapshot/v1beta1/types.go
    checks:
      - failsAt: status.phase
        in: Failed
      - field: status.readyToUse
        in: true

  - kinds: VirtualMachineRestore.snapshot.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/snapshot/v1beta1/types.go
    checks:
      - isNot: Failure
      - field: status.complete
        in: true

  - kinds: VirtualMachineClone.clone.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/clone/v1beta1
    checks:
      - ends: status.phase
        in: Succeeded
        fails: Failed

  - kinds: VirtualMachineExport.export.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api/export/v1beta1
    checks:
      - field: status.phase
        in: Ready

  - kinds: "*.instancetype.kubevirt.io"
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api
    checks: []

  - kinds: MigrationPolicy.migrations.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api
    checks: []

  - kinds: VirtualMachineInstancePreset.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/kubevirt
      path: staging/src/kubevirt.io/api
    checks: []

  - kinds: CDI.cdi.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/controller-lifecycle-operator-sdk
      path: api/types.go
    checks:
      - *deployed

  - kinds: HyperConverged.hco.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/controller-lifecycle-operator-sdk
      path: api/types.go
    checks:
      - *deployed

  - kinds: SSP.ssp.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/controller-lifecycle-operator-sdk
      path: api/types.go
    checks:
      - *deployed

  - kinds: HostPathProvisioner.hostpathprovisioner.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/controller-lifecycle-operator-sdk
      path: api/types.go
    checks:
      - *deployed

  - kinds: NetworkAddonsConfig.networkaddonsoperator.network.kubevirt.io
    evidence:
      level: docs
      repository: kubevirt/controller-lifecycle-operator-sdk
      path: api/types.go
    checks:
      - *deployed
