project: Altinity ClickHouse Operator
rules:
  - kinds: ClickHouseInstallation.clickhouse.altinity.com
    evidence:
      level: docs
      repository: Altinity/clickhouse-operator
      path: pkg/apis/clickhouse.altinity.com/v1/type_status.go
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

  - kinds: ClickHouseKeeperInstallation.clickhouse-keeper.altinity.com
    evidence:
      level: docs
      repository: Altinity/clickhouse-operator
      path: pkg/apis/clickhouse-keeper.altinity.com/v1/type_status.go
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

  - kinds: ClickHouseInstallationTemplate,ClickHouseOperatorConfiguration.clickhouse.altinity.com
    evidence:
      level: docs
      repository: Altinity/clickhouse-operator
      path: pkg/apis/clickhouse.altinity.com/v1
    checks: []
