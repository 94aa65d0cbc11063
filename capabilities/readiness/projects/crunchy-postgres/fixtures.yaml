- healthy:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PostgresCluster
    metadata: { name: shop, generation: 2 }
    spec: { instances: [{ name: "", replicas: 2 }] }
    status:
      observedGeneration: 2
      instances: [{ name: "00", replicas: 2, readyReplicas: 2, updatedReplicas: 2 }]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it has no status yet
      with: { status: null }
      says: status.instances is empty
  broken:
    - why: a restore failed
      with: { status.conditions: ["PostgresDataInitialized=False:PGBackRestRestoreFailed"] }
      says: PGBackRestRestoreFailed
    - why: its volume cannot grow
      with: { status.conditions: ["PersistentVolumeResizing=False:Forbidden"] }
      says: Forbidden
    - why: a pod has the old spec
      with: { status: { instances: [{ name: "00", readyReplicas: 2, updatedReplicas: 1 }] } }
      says: updatedReplicas is 1
    - why: a new set has no pods
      with: { spec: { instances: [{ name: "", replicas: 2 }, { name: reports }] } }
      says: instance set reports
    - why: its proxy is down
      with:
        {
          spec: { proxy: { pgBouncer: { replicas: 1 } } },
          status: { conditions: [{ type: ProxyAvailable, status: "False" }] },
        }
      says: ProxyAvailable=False
    - why: it is shut down
      with: { spec: { shutdown: true } }
      says: paused

- healthy:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PGUpgrade
    status:
      {
        conditions:
          ["Progressing=False:PGUpgradeCompleted@2", "Succeeded=True:PGUpgradeSucceeded@2"],
      }

- healthy:
    apiVersion: postgres-operator.crunchydata.com/v1beta1
    kind: PGAdmin
    status: { observedGeneration: 2, majorVersion: 9 }
