project: Solr Operator
rules:
  - kinds: SolrCloud.solr.apache.org
    evidence:
      level: controller
      repository: apache/solr-operator
      path: controllers/solrcloud_controller.go
      commit: "ed5c5c7d28a4"
    checks:
      - counts: [status.readyReplicas, status.upToDateNodes]
        wanted: spec.replicas
      - fieldNot: status.targetVersion
      - sameIfSet: [status.version, spec.solrImage.tag]
      - countsIfSet: status.replicas
        wanted: spec.replicas
    waives:
      generation: Its status does not record the generation.

  - kinds: SolrPrometheusExporter.solr.apache.org
    evidence:
      level: controller
      repository: apache/solr-operator
      path: controllers/solrprometheusexporter_controller.go
      commit: "ed5c5c7d28a4"
    checks:
      - field: status.ready
        in: true
    waives:
      generation: Its status does not record the generation.

  - kinds: SolrBackup.solr.apache.org
    evidence:
      level: controller
      repository: apache/solr-operator
      path: controllers/util/backup_util.go
      commit: "ed5c5c7d28a4"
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
    waives:
      generation: Its status does not record the generation.
