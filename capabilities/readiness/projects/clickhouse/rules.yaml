project: Altinity ClickHouse Operator
rules:
  - kinds: ClickHouseInstallation.clickhouse.altinity.com
    evidence:
      level: controller
      repository: Altinity/clickhouse-operator
      path: pkg/controller/chi/worker.go
      commit: "50e8d04906"
    checks:
      # The operator's switches are text, and accept many spellings.
      - pausedBy: spec.stop
        in: ["1", "true", "True", "yes", "Yes", "on", "On", enable, Enable, enabled, Enabled]
      - pausedBy: spec.suspend
        in: ["1", "true", "True", "yes", "Yes", "on", "On", enable, Enable, enabled, Enabled]
      - field: status.status
        in: Completed
      - sameIfSet: [status.taskID, spec.taskID]
      - when: { has: status.hostsFailed }
        then:
          - field: status.hostsFailed
            in: 0
    waives:
      generation: Its status records no generation.

  - kinds: ClickHouseKeeperInstallation.clickhouse-keeper.altinity.com
    evidence:
      level: controller
      repository: Altinity/clickhouse-operator
      path: pkg/controller/chk/worker.go
      commit: "50e8d04906"
    checks:
      - pausedBy: spec.stop
        in: ["1", "true", "True", "yes", "Yes", "on", "On", enable, Enable, enabled, Enabled]
      - pausedBy: spec.suspend
        in: ["1", "true", "True", "yes", "Yes", "on", "On", enable, Enable, enabled, Enabled]
      - field: status.status
        in: Completed
      - sameIfSet: [status.taskID, spec.taskID]
      - when: { has: status.hostsFailed }
        then:
          - field: status.hostsFailed
            in: 0
    waives:
      generation: Its status records no generation.

  - kinds: ClickHouseInstallationTemplate,ClickHouseOperatorConfiguration.clickhouse.altinity.com
    evidence:
      level: controller
      repository: Altinity/clickhouse-operator
      path: pkg/controller/chi/controller.go
      commit: "50e8d04906"
    checks: []
