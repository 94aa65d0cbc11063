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
    - { why: it is not reconciled yet, with: { status: null }, says: copies is empty }
  broken:
    - why: a copy failed
      with: { status: { diskFileStatusMap: { b: { state: failed, message: bad checksum } } } }
      says: bad checksum

- healthy:
    apiVersion: longhorn.io/v1beta2
    kind: RecurringJob
    metadata: { name: nightly, generation: 2 }
    spec: { task: backup }
