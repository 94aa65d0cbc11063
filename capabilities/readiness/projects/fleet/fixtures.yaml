- healthy:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: GitRepo
    metadata: { name: shop, generation: 2 }
    spec: { branch: main }
    status:
      {
        observedGeneration: 2,
        gitJobStatus: Current,
        readyClusters: 2,
        desiredReadyClusters: 2,
        conditions: [{ type: Ready, status: "True" }, { type: Stalled, status: "False" }],
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
    - why: it has no bundles yet
      with: { status: { readyClusters: 0, desiredReadyClusters: 0 } }
      says: "desiredReadyClusters is 0"
  broken:
    - why: it cannot clone
      with:
        {
          status:
            { conditions: [{ type: Ready, status: "True" }, { type: Stalled, status: "True" }] },
        }
      says: "Stalled"
    - why: a cluster is behind
      with: { status: { readyClusters: 1 } }
      says: "readyClusters is 1"

- healthy:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: BundleDeployment
    metadata: { name: shop, generation: 2 }
    spec: { deploymentID: aaa }
    status:
      {
        appliedDeploymentID: aaa,
        ready: true,
        nonModified: true,
        conditions: [{ type: Ready, status: "True" }],
      }
  stale:
    - why: it has new content
      with: { spec: { deploymentID: bbb } }
      says: "is bbb"
  broken:
    - why: its last deployment failed
      with: { status.conditions: [Ready=True, Deployed=False] }
      says: Deployed

- healthy:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: HelmOp
    status:
      {
        readyClusters: 1,
        desiredReadyClusters: 1,
        summary: { ready: 1, desiredReady: 1 },
        conditions: [Accepted=True, Ready=True],
      }
  broken:
    - why: it cannot poll its repository
      with: { status.conditions: [Ready=True, Polled=False] }
      says: Polled

- healthy:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: Bundle
    status:
      { observedGeneration: 2, summary: { ready: 1, desiredReady: 1 }, conditions: [Ready=True] }

- healthy:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: Cluster
    status: { summary: { ready: 1, desiredReady: 1 }, conditions: [Ready=True] }
  broken:
    - why: its agent has not checked in
      with: { status.display.state: WaitCheckIn }
      says: WaitCheckIn

- healthy:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: ClusterGroup
    status: { summary: { ready: 1, desiredReady: 1 }, conditions: [Ready=True] }

- healthy:
    apiVersion: fleet.cattle.io/v1alpha1
    kind: ClusterRegistrationToken
    status: { secretName: a }
