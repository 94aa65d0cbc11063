- healthy:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    metadata: { name: build, generation: 2 }
    spec: { runStrategy: Always }
    status:
      ready: true
      printableStatus: Running
      observedGeneration: 2
      conditions:
        - { type: Ready, status: "True" }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - why: an edit needs a restart
      with:
        {
          status:
            {
              conditions:
                [{ type: Ready, status: "True" }, { type: RestartRequired, status: "True" }],
            },
        }
      says: RestartRequired
  alsoHealthy:
    - { why: it uses the older field, with: { spec: { runStrategy: null, running: true } } }
  broken:
    - { why: it was told to halt, with: { spec.runStrategy: Halted }, says: spec.runStrategy }
    - why: it was told to halt by the older field
      with: { spec: { runStrategy: null, running: false } }
      says: spec.running
    - why: it cannot be placed
      with:
        {
          status:
            {
              ready: null,
              printableStatus: ErrorUnschedulable,
              conditions: [{ type: Ready, status: "False" }],
            },
        }
      says: ErrorUnschedulable

- healthy:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachineInstance
    metadata: { name: build, generation: 2 }
    spec: {}
    status: { phase: Running, conditions: [{ type: Ready, status: "True" }] }
  broken:
    - why: it has shut down
      with: { status: { phase: Succeeded } }
      state: Failed
      says: Succeeded

- healthy:
    apiVersion: kubevirt.io/v1
    kind: KubeVirt
    metadata: { name: kubevirt, generation: 2 }
    spec: {}
    status:
      phase: Deployed
      observedGeneration: 2
      observedKubeVirtVersion: v1.4.0
      targetKubeVirtVersion: v1.4.0
      conditions:
        - { type: Available, status: "True" }
        - { type: Progressing, status: "False" }
        - { type: Degraded, status: "False" }
  stale:
    - { why: it is upgrading, with: { status: { targetKubeVirtVersion: v1.5.0 } }, says: v1.5.0 }

- healthy:
    apiVersion: instancetype.kubevirt.io/v1beta1
    kind: VirtualMachineClusterInstancetype
    metadata: { name: small, generation: 2 }
    spec: { cpu: { guest: 1 } }

- healthy:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    status:
      {
        ready: true,
        created: true,
        printableStatus: Running,
        observedGeneration: 2,
        desiredGeneration: 2,
        conditions:
          [
            Ready=True,
            LiveMigratable=False:DisksNotLiveMigratable,
            DataVolumesReady=True:AllDVsReady,
            AgentConnected=True,
          ],
      }
  broken:
    - why: its guest is shutting down
      with: { status.printableStatus: Stopping }
      says: Stopping
    - why: a restart is queued
      with: { status.stateChangeRequests: [{ action: Stop }, { action: Start }] }
      says: restart
    - why: its instance cannot be synchronized
      with: { status.conditions: [Ready=True, Synchronized=False] }
      says: Synchronized
    - why: memory is being added
      with: { status.conditions: [Ready=True, HotMemoryChange=True] }
      says: HotMemoryChange

- healthy:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachineInstanceReplicaSet
    spec: { replicas: 2 }
    status: { replicas: 2, readyReplicas: 2 }
  broken:
    - why: one is not ready
      with: { status.readyReplicas: 1 }
      says: wanted 2

- healthy:
    apiVersion: pool.kubevirt.io/v1beta1
    kind: VirtualMachinePool
    spec: { replicas: 2 }
    status: { replicas: 2, readyReplicas: 2, labelSelector: pool=a }
  alsoHealthy:
    - why: it is scaled to zero
      with: { spec.replicas: 0, status.replicas: null, status.readyReplicas: null }

- healthy:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachineInstanceMigration
    status:
      { phase: Succeeded, phaseTransitionTimestamps: [{ phase: Pending }, { phase: Succeeded }] }
  broken:
    - why: it failed
      with: { status.phase: Failed }
      state: Failed
      says: Failed

- healthy:
    apiVersion: snapshot.kubevirt.io/v1beta1
    kind: VirtualMachineSnapshot
    status: { phase: Succeeded, readyToUse: true, conditions: [Progressing=False, Ready=True] }

- healthy:
    apiVersion: snapshot.kubevirt.io/v1beta1
    kind: VirtualMachineRestore
    status: { complete: true, conditions: [Progressing=False, Ready=True] }
  broken:
    - why: it gave up
      with: { status.complete: false, status.conditions: [Failure=True] }
      state: Failed
      says: Failure

- healthy:
    apiVersion: clone.kubevirt.io/v1beta1
    kind: VirtualMachineClone
    status: { phase: Succeeded, conditions: [Progressing=False, Ready=True] }

- healthy:
    apiVersion: export.kubevirt.io/v1beta1
    kind: VirtualMachineExport
    status: { phase: Ready, conditions: [Ready=True:PodReady, PVCReady=True] }

- healthy:
    apiVersion: cdi.kubevirt.io/v1beta1
    kind: CDI
    status:
      {
        phase: Deployed,
        observedVersion: v1.60.0,
        targetVersion: v1.60.0,
        conditions: [Available=True, Progressing=False, Degraded=False],
      }

- healthy:
    apiVersion: hco.kubevirt.io/v1beta1
    kind: HyperConverged
    status:
      {
        observedGeneration: 2,
        systemHealthStatus: healthy,
        conditions:
          [
            ReconcileComplete=True@2,
            Available=True,
            Progressing=False,
            Degraded=False,
            Upgradeable=True,
          ],
      }
  broken:
    - why: its last reconcile failed
      with:
        {
          status.conditions:
            [ReconcileComplete=False, Available=True, Progressing=False, Degraded=False],
        }
      says: ReconcileComplete

- healthy:
    apiVersion: ssp.kubevirt.io/v1beta2
    kind: SSP
    status:
      {
        phase: Deployed,
        observedGeneration: 2,
        conditions: [Available=True, Progressing=False, Degraded=False],
      }
  broken:
    - { why: it is paused, with: { status.paused: true }, says: paused }

- healthy:
    apiVersion: hostpathprovisioner.kubevirt.io/v1beta1
    kind: HostPathProvisioner
    status: { conditions: [Available=True, Progressing=False, Degraded=False] }

- healthy:
    apiVersion: networkaddonsoperator.network.kubevirt.io/v1
    kind: NetworkAddonsConfig
    status: { conditions: [Available=True, Progressing=False, Degraded=False] }
