project: Solr Operator
rules:
  - kinds: SolrCloud.solr.apache.org
    evidence:
      level: docs
      repository: apache/solr-operator
      path: api/v1beta1/solrcloud_types.go
    checks:
      - counts: [status.readyReplicas, status.upToDateNodes]
        wanted: spec.replicas
      - fieldNot: status.targetVersion

  - kinds: SolrPrometheusExporter.solr.apache.org
    evidence:
      level: docs
      repository: apache/solr-operator
      path: api/v1beta1/solrprometheusexporter_types.go
    checks:
      - field: status.ready
        in: true

  - kinds: SolrBackup.solr.apache.org
    evidence:
      level: docs
      repository: apache/solr-operator
      path: api/v1beta1/solrbackup_types.go
    checks:
      - field: status.finished
        in: true
      - when: { has: spec.recurrence }
        then:
          - field: status.successful
            in: true
        else:
          - ends: status.successful
            in: true
            fails: false
