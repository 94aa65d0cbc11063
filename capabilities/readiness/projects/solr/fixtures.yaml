- healthy:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrCloud
    metadata: { name: shop, generation: 2 }
    spec: { replicas: 3 }
    status:
      readyReplicas: 3
      upToDateNodes: 3
  stale:
    - why: it has a new image
      with: { spec.solrImage: { tag: 9.8.0 }, status.version: 9.7.0 }
      says: 9.8.0
    - why: a node is still to be removed
      with: { status.replicas: 4 }
      says: replicas is 4
    - why: it was scaled
      with: { spec: { replicas: 4 } }
      says: wanted 4
  broken:
    - why: a node has the old spec
      with: { status: { upToDateNodes: 2 } }
      says: upToDateNodes is 2

- healthy:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrBackup
    metadata: { name: shop, generation: 2 }
    spec: { solrCloud: shop }
    status:
      finished: true
      successful: true
  broken:
    - why: it failed
      with: { status: { successful: false } }
      state: Failed
      says: successful is false
    - why: one recurring run failed
      with: { spec: { recurrence: { schedule: "@daily" } }, status: { successful: false } }
      says: successful is false

- healthy:
    apiVersion: solr.apache.org/v1beta1
    kind: SolrPrometheusExporter
    status: { ready: true }
