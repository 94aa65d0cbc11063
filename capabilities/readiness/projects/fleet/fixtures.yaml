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
