- healthy:
    apiVersion: config.projectsveltos.io/v1beta1
    kind: ClusterSummary
    metadata: { name: shop, generation: 2 }
    spec: { clusterProfileSpec: { helmCharts: [{ chartName: shop }] } }
    status: { featureSummaries: [{ featureID: Helm, status: Provisioned }] }
  stale:
    - why: a feature was added
      with: { spec: { clusterProfileSpec: { policyRefs: [{ name: quota }] } } }
      says: "Resources is not reported"
  broken:
    - why: a chart failed
      with:
        {
          status:
            { featureSummaries: [{ featureID: Helm, status: Failed, failureMessage: timed out }] },
        }
      says: "timed out"
    - why: it is a ClusterProfile, whose status has no outcome
      with: { kind: ClusterProfile, status: { matchingClusters: [{ name: prod }] } }
      says: "its ClusterSummary objects"

- healthy:
    apiVersion: lib.projectsveltos.io/v1beta1
    kind: SveltosCluster
    status:
      ready: true
      connectionStatus: Healthy
  broken:
    - why: it cannot be reached
      with: { status.connectionStatus: Down }
      says: Down
    - why: the last attempt to connect failed
      with: { status.connectionFailures: 1, status.failureMessage: connection refused }
      says: connection refused
