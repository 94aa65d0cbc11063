- healthy:
    apiVersion: clickhouse.altinity.com/v1
    kind: ClickHouseInstallation
    metadata: { name: shop, generation: 2 }
    spec: { taskID: first }
    status:
      status: Completed
      taskID: first
      hosts: 2
  stale:
    - why: it has a new task
      with: { spec: { taskID: second } }
      says: spec.taskID is second
  broken:
    - why: a host failed
      with: { status: { hostsFailed: 1 } }
      says: hostsFailed is 1
    - why: it is stopped
      with: { spec: { stop: "yes" } }
      says: paused
  alsoHealthy:
    - why: it lists old errors
      with: { status: { errors: [timeout] } }

- healthy:
    apiVersion: clickhouse-keeper.altinity.com/v1
    kind: ClickHouseKeeperInstallation
    status: { status: Completed, hosts: 3 }
