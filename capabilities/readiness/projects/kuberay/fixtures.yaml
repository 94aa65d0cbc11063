- healthy:
    apiVersion: ray.io/v1
    kind: RayCluster
    metadata: { name: shop, generation: 2 }
    spec: { workerGroupSpecs: [{ groupName: cpu, replicas: 2, minReplicas: 1, maxReplicas: 4 }] }
    status:
      observedGeneration: 2
      state: ready
      readyWorkerReplicas: 2
      availableWorkerReplicas: 2
      conditions:
        [{ type: HeadPodReady, status: "True" }, { type: RayClusterProvisioned, status: "True" }]
  stale:
    - why: it was scaled
      with: { spec: { workerGroupSpecs: [{ groupName: cpu, replicas: 2, numOfHosts: 2 }] } }
      says: wanted 4
  broken:
    - why: no worker is ready
      with: { status: { readyWorkerReplicas: null } }
      says: readyWorkerReplicas is 0
    - why: its head is down
      with: { status: { conditions: [{ type: HeadPodReady, status: "False" }] } }
      says: HeadPodReady=False
  alsoHealthy:
    - why: an edit changed nothing in its status
      with: { metadata: { generation: 3 } }
    - why: it asks for more than its maximum
      with: { spec: { workerGroupSpecs: [{ groupName: cpu, replicas: 9, maxReplicas: 2 }] } }

- healthy:
    apiVersion: ray.io/v1
    kind: RayService
    metadata: { name: shop, generation: 2 }
    spec: { serveConfigV2: "applications: []" }
    status:
      observedGeneration: 2
      serviceStatus: Running
      activeServiceStatus: { applicationStatuses: { rank: { status: RUNNING } } }
  broken:
    - why: a new cluster is starting
      with: { status: { pendingServiceStatus: { rayClusterName: shop-b } } }
      says: shop-b
    - why: an application failed
      with:
        {
          status:
            { activeServiceStatus: { applicationStatuses: { rank: { status: DEPLOY_FAILED } } } },
        }
      says: DEPLOY_FAILED

- healthy:
    apiVersion: ray.io/v1
    kind: RayJob
    metadata: { name: shop, generation: 2 }
    spec: { entrypoint: python train.py }
    status:
      jobDeploymentStatus: Complete
      jobStatus: SUCCEEDED
  broken:
    - why: it completed with a failure
      with: { status: { jobStatus: FAILED } }
      state: Failed
      says: FAILED
    - why: it is being retried
      with: { status: { jobDeploymentStatus: Retrying, jobStatus: FAILED } }
      says: Retrying

- healthy:
    apiVersion: ray.io/v1
    kind: RayService
    status:
      {
        observedGeneration: 2,
        numServeEndpoints: 2,
        conditions:
          [Ready=True:NonZeroServeEndpoints@2, UpgradeInProgress=False:NoPendingCluster@2],
      }
