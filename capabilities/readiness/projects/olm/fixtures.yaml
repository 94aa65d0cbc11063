- healthy:
    apiVersion: operators.coreos.com/v1alpha1
    kind: Subscription
    metadata: { name: shop, generation: 2 }
    spec: { channel: stable }
    status: { state: AtLatestKnown, installedCSV: shop.v1, currentCSV: shop.v1 }
  related:
    { clusterServiceVersions: [{ metadata: { name: shop.v1 }, status: { phase: Succeeded } }] }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "state is not set"
    - why: a newer version is on its way
      with: { status: { currentCSV: shop.v2 } }
      says: "shop.v2"
  broken:
    - why: its ClusterServiceVersion is installing
      related:
        { clusterServiceVersions: [{ metadata: { name: shop.v1 }, status: { phase: Installing } }] }
      says: "shop.v1: status.phase is Installing"
    - why: its ClusterServiceVersion is gone
      related: { clusterServiceVersions: [] }
      says: "does not exist"
    - why: the version that it asks for is not approved
      with:
        {
          spec: { installPlanApproval: Manual, startingCSV: shop.v2 },
          status:
            {
              state: UpgradePending,
              currentCSV: shop.v2,
              conditions: [{ type: InstallPlanPending, status: "True", reason: RequiresApproval }],
            },
        }
      says: "RequiresApproval"
  alsoHealthy:
    - why: no cluster is at hand
      related: {}
    - why: it is pinned
      with:
        {
          spec: { installPlanApproval: Manual, startingCSV: shop.v1 },
          status:
            {
              state: UpgradePending,
              currentCSV: shop.v2,
              conditions: [{ type: InstallPlanPending, status: "True", reason: RequiresApproval }],
            },
        }

- healthy:
    apiVersion: operators.coreos.com/v1
    kind: OperatorGroup
    metadata: { name: shop, generation: 2 }
    spec: { targetNamespaces: [b, a] }
    status: { namespaces: [a, b] }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "not set"
    - why: a target was added
      with: { spec: { targetNamespaces: [a, b, c] } }
      says: "does not match"
  broken:
    - why: its namespace has two
      with: { status: { conditions: [{ type: MultipleOperatorGroupsFound, status: "True" }] } }
      says: "Multiple"

- healthy:
    apiVersion: olm.operatorframework.io/v1
    kind: ClusterExtension
    metadata: { name: shop, generation: 2 }
    status:
      {
        conditions:
          [
            { type: Installed, status: "True", observedGeneration: 2 },
            { type: Progressing, status: "True", reason: Succeeded, observedGeneration: 2 },
          ],
      }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: "out of date"
  broken:
    - why: an upgrade does not resolve
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Installed, status: "True", observedGeneration: 2 },
                  { type: Progressing, status: "True", reason: Retrying, observedGeneration: 2 },
                ],
            },
        }
      says: "Retrying"

- healthy:
    apiVersion: operators.coreos.com/v1alpha1
    kind: ClusterServiceVersion
    status:
      {
        phase: Succeeded,
        reason: InstallSucceeded,
        conditions:
          [
            { phase: Pending },
            { phase: InstallReady },
            { phase: Installing },
            { phase: Succeeded },
          ],
      }

- healthy:
    apiVersion: operators.coreos.com/v1alpha1
    kind: InstallPlan
    status: { phase: Complete, conditions: [Installed=True] }

- healthy:
    apiVersion: operators.coreos.com/v1alpha1
    kind: CatalogSource
    status: { connectionState: { lastObservedState: READY } }
  broken:
    - why: its new registry does not start
      with: { status.reason: RegistryServerError }
      says: RegistryServerError

- healthy:
    apiVersion: olm.operatorframework.io/v1
    kind: ClusterCatalog
    status: { conditions: [Progressing=True:Succeeded@2, Serving=True:Available@2] }
