- healthy:
    apiVersion: crd.antrea.io/v1beta1
    kind: NetworkPolicy
    metadata: { name: shop, namespace: web, generation: 2 }
    spec: { priority: 5 }
    status:
      observedGeneration: 2
      phase: Realized
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: a node failed
      with:
        { status: { phase: Failed, conditions: [{ type: RealizationFailure, status: "True" }] } }
      says: RealizationFailure

- healthy:
    apiVersion: crd.antrea.io/v1beta1
    kind: Egress
    metadata: { name: shop, generation: 2 }
    spec: { egressIP: "192.0.2.7" }
    status:
      egressIP: "192.0.2.7"
      egressNode: node-a
  stale:
    - why: its address was changed
      with: { spec: { egressIP: "192.0.2.8" } }
      says: "192.0.2.8"
  broken:
    - why: no node holds it
      with: { status: { egressNode: "" } }
      says: egressNode

- healthy:
    apiVersion: crd.antrea.io/v1beta1
    kind: Traceflow
    status: { phase: Succeeded }
  broken:
    - why: it timed out
      with: { status: { phase: Failed, reason: Traceflow timeout } }
      state: Failed
      says: Failed

- healthy:
    apiVersion: crd.antrea.io/v1beta1
    kind: ClusterGroup
    status: { conditions: [GroupMembersComputed=True] }
  broken:
    - why: its members are not known
      with: { status.conditions: [GroupMembersComputed=False] }
      says: GroupMembersComputed=False
