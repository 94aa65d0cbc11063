- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: Volume
    metadata: { name: data, generation: 2 }
    spec: { nodeID: a, numberOfReplicas: 3 }
    status:
      state: attached
      robustness: healthy
      conditions:
        - { type: Scheduled, status: "True" }
        - { type: Restore, status: "False" }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
    - why: it is yet to be attached
      with: { status: { state: detached, robustness: unknown } }
      says: spec.nodeID
  broken:
    - why: it waits for its backing image
      with: { status.conditions: [Scheduled=True, WaitForBackingImage=True] }
      says: WaitForBackingImage
    - why: its clone lacks replicas
      with: { status.cloneStatus: { state: copy-completed-awaiting-healthy } }
      says: awaiting-healthy
    - { why: a replica is lost, with: { status: { robustness: degraded } }, says: degraded }
    - why: it is faulted
      with: { status: { state: detached, robustness: faulted } }
      says: faulted
    - why: it is being restored
      with: { status: { restoreRequired: true } }
      says: restoreRequired
  alsoHealthy:
    - why: nothing uses it
      with: { spec: { nodeID: "" }, status: { state: detached, robustness: unknown } }
    - { why: it stands by, with: { status: { isStandby: true, restoreRequired: true } } }

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: BackingImage
    metadata: { name: base, generation: 2 }
    spec: { sourceType: download }
    status: { diskFileStatusMap: { a: { state: ready } } }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no disk has a copy }
  broken:
    - why: a copy failed
      with: { status: { diskFileStatusMap: { b: { state: failed, message: bad checksum } } } }
      says: bad checksum

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: RecurringJob
    metadata: { name: nightly, generation: 2 }
    spec: { task: backup }

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: Node
    status:
      {
        conditions: [Ready=True, Schedulable=True, Multipathd=False],
        diskStatus: { a: { conditions: [Ready=True, Schedulable=True] } },
      }
  broken:
    - why: a disk is lost
      with: { status.diskStatus.a.conditions: [{ type: Ready, status: "False" }] }
      says: Ready=False

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: Setting
    status: { applied: true }

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: BackupTarget
    status: { available: true, conditions: [Unavailable=False] }

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: Backup
    status: { state: Completed, progress: 100, error: "" }

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: Snapshot
    status: { readyToUse: true }

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: Replica
    spec: { desireState: running, failedAt: "" }
    status: { currentState: running, conditions: [InstanceCreation=True, RebuildFailed=False] }

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: EngineImage
    status: { state: deployed, incompatible: false }
  broken:
    - why: it is incompatible
      with: { status.incompatible: true }
      says: incompatible

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: ShareManager
    status: { state: running }

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: SystemBackup
    status: { state: Ready }

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: SystemRestore
    status: { state: Completed }
