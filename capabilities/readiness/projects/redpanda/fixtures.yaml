- healthy:
    apiVersion: cluster.redpanda.com/v1alpha2
    kind: Redpanda
    metadata: { name: shop, generation: 2 }
    spec: { clusterSpec: {} }
    status:
      observedGeneration: 2
      conditions:
        [
          { type: Ready, status: "True" },
          { type: Healthy, status: "True" },
          { type: LicenseValid, status: "False" },
          { type: Stable, status: "True" },
        ]
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it serves but is unhealthy
      with:
        {
          status:
            { conditions: [{ type: Ready, status: "True" }, { type: Healthy, status: "False" }] },
        }
      says: Healthy=False

- healthy:
    apiVersion: cluster.redpanda.com/v1alpha2
    kind: NodePool
    status:
      {
        desiredReplicas: 3,
        readyReplicas: 3,
        conditions: [Bound=True@2, Deployed=True@2, Quiesced=True@2, Stable=True@2],
      }
  broken:
    - why: a pod has the old spec
      with: { status.outOfDateReplicas: 1 }
      says: outOfDateReplicas is 1
    - why: no pod is ready
      with: { status.readyReplicas: null }
      says: wanted 3

- healthy:
    apiVersion: cluster.redpanda.com/v1alpha2
    kind: Topic
    status: { observedGeneration: 2, conditions: ["Ready=True:Succeeded@2"] }

- healthy:
    apiVersion: cluster.redpanda.com/v1alpha2
    kind: User
    status: { observedGeneration: 2, conditions: ["Synced=True:Synced@2"] }

- healthy:
    apiVersion: cluster.redpanda.com/v1alpha2
    kind: Console
    status: { observedGeneration: 2, replicas: 1, readyReplicas: 1, updatedReplicas: 1 }
  alsoHealthy:
    - why: it is scaled to zero
      with:
        {
          spec.replicaCount: 0,
          status: { replicas: null, readyReplicas: null, updatedReplicas: null },
        }

- healthy:
    apiVersion: cluster.redpanda.com/v1alpha2
    kind: StretchCluster
    status: { conditions: [Ready=True@2, Healthy=True@2, SpecSynced=True@2, Stable=True@2] }
  broken:
    - why: its clusters disagree
      with: { status.conditions: [Ready=True, "SpecSynced=False:DriftDetected", Stable=True] }
      says: DriftDetected

- healthy:
    apiVersion: redpanda.vectorized.io/v1alpha1
    kind: Cluster
    spec: { replicas: 3 }
    status:
      {
        observedGeneration: 2,
        replicas: 3,
        readyReplicas: 3,
        conditions: [ClusterConfigured=True, OperatorQuiescent=True],
      }
