- healthy:
    apiVersion: openebs.io/v1beta2
    kind: DiskPool
    metadata: { name: node-a, generation: 2 }
    spec: { node: a }
    status: { cr_state: Created, pool_status: Online }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - { why: its disk is lost, with: { status: { pool_status: Faulted } }, says: Faulted }
