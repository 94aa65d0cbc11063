- healthy:
    apiVersion: scylla.scylladb.com/v1
    kind: ScyllaCluster
    metadata: { name: shop, generation: 2 }
    spec: { version: 6.2.0 }
    status:
      observedGeneration: 2
      racks: { a: { members: 3, readyMembers: 3, stale: false } }
      conditions:
        [
          { type: Available, status: "True" },
          { type: Progressing, status: "False" },
          { type: Degraded, status: "False" },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a member is down
      with: { status: { racks: { a: { readyMembers: 2 } } } }
      says: readyMembers is 2

- healthy:
    apiVersion: scylla.scylladb.com/v1alpha1
    kind: ScyllaDBDatacenter
    status:
      {
        observedGeneration: 2,
        conditions: [Available=True:AsExpected@2, Progressing=False@2, Degraded=False@2],
      }

- healthy:
    apiVersion: scylla.scylladb.com/v1alpha1
    kind: ScyllaDBManagerTask
    status: { observedGeneration: 2, conditions: [Progressing=False@2, Degraded=False@2] }
