- healthy:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMCluster
    metadata: { name: main, generation: 2 }
    spec: { retentionPeriod: "4" }
    status:
      updateStatus: operational
      observedGeneration: 2
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it is rolling
      with: { status: { updateStatus: expanding, clusterStatus: operational } }
      says: expanding
  alsoHealthy:
    - why: the operator is an old one
      with: { status: { updateStatus: null, clusterStatus: operational } }

- healthy:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMRule
    metadata: { name: shop, generation: 2 }
    spec: { groups: [{ name: shop }] }
    status:
      updateStatus: operational
      observedGeneration: 2
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: updateStatus is not set
  broken:
    - why: it does not parse
      with: { status: { updateStatus: failed, reason: bad expression } }
      says: bad expression

- healthy:
    apiVersion: operator.victoriametrics.com/v1beta1
    kind: VMServiceScrape
    status: { updateStatus: operational, observedGeneration: 2 }
  broken:
    - why: one of two agents refuses it
      with: { status.reason: "applied on 1 parent(s), failed on 1: no such secret" }
      says: no such secret
    - why: no agent selects it
      with: { status.updateStatus: ignored }
      says: ignored
