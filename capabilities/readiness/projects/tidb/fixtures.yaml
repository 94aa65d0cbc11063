- healthy:
    apiVersion: pingcap.com/v1alpha1
    kind: TidbCluster
    metadata: { name: shop, generation: 2 }
    spec: { version: v8.1.0, tikv: { replicas: 3 } }
    status:
      tikv: { phase: Normal, image: "pingcap/tikv:v8.1.0", statefulSet: { readyReplicas: 3 } }
      conditions: [{ type: Ready, status: "True" }]
  stale:
    - why: its version was changed
      with: { spec: { version: v8.5.0 } }
      says: wanted version v8.5.0
    - why: it was scaled
      with: { spec: { tikv: { replicas: 4 } } }
      says: wanted 4
  broken:
    - why: it is scaling in
      with: { status: { tikv: { phase: Scale } } }
      says: phase is Scale
  alsoHealthy:
    - why: a failover added a store
      with: { status: { tikv: { statefulSet: { readyReplicas: 4 } } } }
    - why: a component has its own version
      with: { spec: { version: v8.5.0, tikv: { version: v8.1.0 } } }

- healthy:
    apiVersion: pingcap.com/v1alpha1
    kind: DMCluster
    status: { master: { phase: Normal }, worker: { phase: Normal }, conditions: [Ready=True] }
  broken:
    - why: it is scaling
      with: { status.worker.phase: Scale }
      says: Scale

- healthy:
    apiVersion: pingcap.com/v1alpha1
    kind: Backup
    status: { phase: Complete, conditions: [Scheduled=True, Running=True, Complete=True] }
  alsoHealthy:
    - why: a retry succeeded
      with: { status.conditions: [RetryFailed=True, Complete=True] }
    - why: it is a log backup
      with: { spec.backupMode: log, status.phase: Running, status.conditions: [Running=True] }
  broken:
    - why: its spec is invalid
      with: { status.phase: Invalid, status.conditions: [Invalid=True:InvalidSpec] }
      state: Failed
      says: InvalidSpec

- healthy:
    apiVersion: pingcap.com/v1alpha1
    kind: TidbInitializer
    status: { phase: Completed }

- healthy:
    apiVersion: pingcap.com/v1alpha1
    kind: TidbMonitor
    status:
      { statefulSet: { replicas: 1, readyReplicas: 1, currentRevision: a, updateRevision: a } }
  broken:
    - why: it is rolling out
      with: { status.statefulSet.updateRevision: b }
      says: Revision
