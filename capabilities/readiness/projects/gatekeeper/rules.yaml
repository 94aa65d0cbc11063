# Each Gatekeeper pod loads an object by itself, and reports in its own entry.
project: Gatekeeper
rules:
  # `created` is true as soon as one pod has no errors.
  - kinds: ConstraintTemplate.templates.gatekeeper.sh
    evidence:
      level: controller
      repository: open-policy-agent/gatekeeper
      path: pkg/controller/constrainttemplatestatus/constrainttemplatestatus_controller.go
      commit: "dd8507eb97f5ca24dbee34c95d8e6ffa053cb8a0"
    stamps:
      - eachIfAny: status.byPod
        checks:
          - observedAt: status.observedGeneration
    checks:
      - eachIfAny: status.byPod
        checks:
          - named: noErrors
      - field: status.created
        in: true

  # Violations are about other objects: the constraint itself works.
  - kinds: "*.constraints.gatekeeper.sh"
    evidence:
      level: controller
      repository: open-policy-agent/gatekeeper
      path: pkg/controller/constraint/constraint_controller.go
      commit: "dd8507eb97f5ca24dbee34c95d8e6ffa053cb8a0"
    stamps:
      - eachIfAny: status.byPod
        checks:
          - observedAt: status.observedGeneration
    checks:
      - each: status.byPod
        checks:
          - named: noErrors
          - field: status.enforced
            in: true

  - kinds: "*.mutations.gatekeeper.sh"
    evidence:
      level: controller
      repository: open-policy-agent/gatekeeper
      path: pkg/controller/mutators/core/status.go
      commit: "dd8507eb97f5ca24dbee34c95d8e6ffa053cb8a0"
    stamps:
      - eachIfAny: status.byPod
        checks:
          - observedAt: status.observedGeneration
    checks:
      - each: status.byPod
        checks:
          - named: noErrors
          - field: status.enforced
            in: true

  - kinds: ExpansionTemplate.expansion.gatekeeper.sh
    evidence:
      level: controller
      repository: open-policy-agent/gatekeeper
      path: pkg/controller/expansion/expansion_controller.go
      commit: "dd8507eb97f5ca24dbee34c95d8e6ffa053cb8a0"
    stamps:
      - eachIfAny: status.byPod
        checks:
          - observedAt: status.observedGeneration
    checks:
      - each: status.byPod
        checks:
          - named: noErrors

  - kinds: Config.config.gatekeeper.sh
    evidence:
      level: controller
      repository: open-policy-agent/gatekeeper
      path: pkg/controller/config/config_controller.go
      commit: "dd8507eb97f5ca24dbee34c95d8e6ffa053cb8a0"
    stamps:
      - eachIfAny: status.byPod
        checks:
          - observedAt: status.observedGeneration
    checks:
      - eachIfAny: status.byPod
        checks:
          - named: noErrors
    waives:
      status: Older releases write none.
      generation: Without a status, nothing shows an edit.

  - kinds: SyncSet.syncset.gatekeeper.sh
    evidence:
      level: controller
      repository: open-policy-agent/gatekeeper
      path: pkg/controller/syncset
      commit: "dd8507eb97f5ca24dbee34c95d8e6ffa053cb8a0"
    checks: []

  - kinds: Provider.externaldata.gatekeeper.sh
    evidence:
      level: controller
      repository: open-policy-agent/gatekeeper
      path: pkg/controller/externaldata/externaldata_controller.go
      commit: "dd8507eb97f5ca24dbee34c95d8e6ffa053cb8a0"
    stamps:
      - eachIfAny: status.byPod
        checks:
          - observedAt: status.observedGeneration
    checks:
      - eachIfAny: status.byPod
        checks:
          - named: noErrors
          - fieldNot: status.active
            in: false
    waives:
      status: Older releases write none.
      generation: Without a status, nothing shows an edit.

  - kinds: Connection.connection.gatekeeper.sh
    evidence:
      level: controller
      repository: open-policy-agent/gatekeeper
      path: pkg/controller/export/export_connection_controller.go
      commit: "dd8507eb97f5ca24dbee34c95d8e6ffa053cb8a0"
    stamps:
      - eachIfAny: status.byPod
        checks:
          - observedAt: status.observedGeneration
    checks:
      - each: status.byPod
        checks:
          - named: noErrors
          - eachIfAny: status.publishStatuses
            checks:
              - named: noErrors
