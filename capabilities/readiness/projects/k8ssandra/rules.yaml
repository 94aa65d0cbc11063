project: K8ssandra
rules:
  - kinds: CassandraDatacenter.cassandra.datastax.com
    evidence:
      level: controller
      repository: k8ssandra/cass-operator
      path: pkg/reconciliation/reconcile_racks.go
      commit: "d56972905e8b67502578bdbd832a09e653fa8e16"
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
            Decommission,
            ResizingVolumes,
          ]
      - is: Ready
      - isIfPresent: [Valid, Healthy]
      - field: status.cassandraOperatorProgress
        in: Ready

  - kinds: K8ssandraCluster.k8ssandra.io
    evidence:
      level: controller
      repository: k8ssandra/k8ssandra-operator
      path: controllers/k8ssandra/k8ssandracluster_controller.go
      commit: "9e3d1b51d2171ea9ee84edf53d6dfa1c98fa8525"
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
      level: controller
      repository: k8ssandra/cass-operator
      path: internal/controllers/control/cassandratask_controller.go
      commit: "d56972905e8b67502578bdbd832a09e653fa8e16"
    checks:
      - failsOn: Failed
      - is: Complete
      - when: { has: status.failed }
        then:
          - field: status.failed
            in: 0
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: MedusaBackupJob,MedusaRestoreJob,MedusaTask.medusa.k8ssandra.io
    evidence:
      level: controller
      repository: k8ssandra/k8ssandra-operator
      path: controllers/medusa/medusarestorejob_controller.go
      commit: "9e3d1b51d2171ea9ee84edf53d6dfa1c98fa8525"
    checks:
      - named: noNodeFailed
      # A restore from an unusable backup gets a finishTime too, and a message.
      - failsAt: status.message
      - field: status.finishTime
    waives:
      generation: It runs once, and its status records no generation.

  - kinds: MedusaBackupSchedule.medusa.k8ssandra.io
    evidence:
      level: controller
      repository: k8ssandra/k8ssandra-operator
      path: controllers/medusa/medusabackupschedule_controller.go
      commit: "9e3d1b51d2171ea9ee84edf53d6dfa1c98fa8525"
    checks:
      - pausedBy: spec.disabled
        in: true
      - field: status.nextSchedule
    waives:
      generation: Its controller records no generation.

  - kinds: Reaper.reaper.k8ssandra.io
    evidence:
      level: controller
      repository: k8ssandra/k8ssandra-operator
      path: controllers/reaper/reaper_controller.go
      commit: "9e3d1b51d2171ea9ee84edf53d6dfa1c98fa8525"
    checks:
      - field: status.progress
        in: Running
    waives:
      generation: Its controller records no generation.

  - kinds: Stargate.stargate.k8ssandra.io
    evidence:
      level: controller
      repository: k8ssandra/k8ssandra-operator
      path: controllers/stargate/stargate_controller.go
      commit: "9e3d1b51d2171ea9ee84edf53d6dfa1c98fa8525"
    checks:
      - field: status.progress
        in: Running
    waives:
      generation: Its controller records no generation.

  - kinds: ClientConfig.config.k8ssandra.io
    evidence:
      level: controller
      repository: k8ssandra/k8ssandra-operator
      path: controllers/config/clientconfig_controller.go
      commit: "9e3d1b51d2"
    checks: []
