project: K8ssandra
rules:
  - kinds: CassandraDatacenter.cassandra.datastax.com
    evidence:
      level: docs
      repository: k8ssandra/cass-operator
      path: apis/cassandra/v1beta1
    checks:
      - pausedBy: spec.stopped
        in: true
      - isNot:
          [
            Stopped,
            ScalingUp,
            ScalingDown,
            Updating,
            RollingRestart,
            ReplacingNodes,
            Resuming,
            ResizingVolumes,
          ]
      - is: Ready
      - isIfPresent: [Valid, Healthy]
      - field: status.cassandraOperatorProgress
        in: Ready

  - kinds: K8ssandraCluster.k8ssandra.io
    evidence:
      level: docs
      repository: k8ssandra/k8ssandra-operator
      path: apis/k8ssandra/v1alpha1/k8ssandracluster_types.go
    checks:
      - fieldIfSet: status.error
        in: None
      - field: status.datacenters
      - named: datacentersReady
      - eachValue: status.datacenters
        checks:
          - fieldIfSet: status.stargate.progress
            in: Running
          - fieldIfSet: status.reaper.progress
            in: Running
    waives:
      errors: With no error, status.error is the word None.

  - kinds: CassandraTask,K8ssandraTask.control.k8ssandra.io
    evidence:
      level: docs
      repository: k8ssandra/cass-operator
      path: apis/control/v1alpha1/cassandratask_types.go
    checks:
      - failsOn: Failed
      - is: Complete
      - when: { has: status.failed }
        then:
          - field: status.failed
            in: 0

  - kinds: MedusaBackupJob,MedusaRestoreJob,MedusaTask.medusa.k8ssandra.io
    evidence:
      level: docs
      repository: k8ssandra/k8ssandra-operator
      path: apis/medusa/v1alpha1/medusabackupjob_types.go
    checks:
      - named: noNodeFailed
      - field: status.finishTime

  - kinds: MedusaBackupSchedule.medusa.k8ssandra.io
    evidence:
      level: docs
      repository: k8ssandra/k8ssandra-operator
      path: apis/medusa/v1alpha1
    checks:
      - pausedBy: spec.disabled
        in: true
      - field: status.nextSchedule

  - kinds: Reaper.reaper.k8ssandra.io
    evidence:
      level: docs
      repository: k8ssandra/k8ssandra-operator
      path: apis/reaper/v1alpha1
    checks:
      - field: status.progress
        in: Running

  - kinds: Stargate.stargate.k8ssandra.io
    evidence:
      level: docs
      repository: k8ssandra/k8ssandra-operator
      path: apis/stargate/v1alpha1
    checks:
      - field: status.progress
        in: Running

  - kinds: ClientConfig.config.k8ssandra.io
    evidence:
      level: docs
      repository: k8ssandra/k8ssandra-operator
      path: apis/config/v1beta1
    checks: []
