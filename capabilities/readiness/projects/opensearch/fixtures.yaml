- healthy:
    apiVersion: opensearch.opster.io/v1
    kind: OpenSearchCluster
    metadata: { name: shop, generation: 2 }
    spec: { general: { version: 2.17.0 }, nodePools: [{ component: nodes, replicas: 3 }] }
    status:
      phase: RUNNING
      health: green
      availableNodes: 3
      version: 2.17.0
  stale:
    - why: its version was changed
      with: { spec: { general: { version: 2.18.0 } } }
      says: "2.18.0"
  broken:
    - why: a node is being drained
      with: { status.componentsStatus: [{ component: Scaler, status: Running }] }
      says: is Running
    - why: it is red
      with: { status: { health: red } }
      says: health is red
    - why: it is restarting
      with: { status: { componentsStatus: [{ component: Restarter, status: InProgress }] } }
      says: InProgress

- healthy:
    apiVersion: opensearch.org/v1
    kind: OpenSearchCluster
    spec: { nodePools: [{ component: nodes, replicas: 3 }] }
    status:
      {
        phase: RUNNING,
        health: green,
        availableNodes: 3,
        componentsStatus:
          [
            { component: Securityconfig, status: Ready },
            { component: RollingRestart, status: Finished },
          ],
      }

- healthy:
    apiVersion: opensearch.org/v1
    kind: OpensearchRole
    status: { state: CREATED }
  broken:
    - why: its cluster is missing
      with: { status.reason: waiting for the cluster }
      says: waiting for the cluster

- healthy:
    apiVersion: opensearch.opster.io/v1
    kind: OpensearchUser
    status: { state: CREATED }
