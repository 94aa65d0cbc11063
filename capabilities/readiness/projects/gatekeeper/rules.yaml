# Each Gatekeeper pod loads an object by itself, and reports in its own entry.
project: Gatekeeper
rules:
  # `created` is true as soon as one pod has no errors.
  - kinds: ConstraintTemplate.templates.gatekeeper.sh
    evidence:
      level: docs
      repository: open-policy-agent/gatekeeper
      path: pkg/controller/constrainttemplatestatus/constrainttemplatestatus_controller.go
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
      level: docs
      repository: open-policy-agent/gatekeeper
      path: apis/status/v1beta1/constraintpodstatus_types.go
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
      level: docs
      repository: open-policy-agent/gatekeeper
      path: apis/status/v1beta1/mutatorpodstatus_types.go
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
      level: docs
      repository: open-policy-agent/gatekeeper
      path: apis/status/v1beta1/expansiontemplatepodstatus_types.go
    stamps:
      - eachIfAny: status.byPod
        checks:
          - observedAt: status.observedGeneration
    checks:
      - each: status.byPod
        checks:
          - named: noErrors

  # These have a status only in later releases, if at all.
  - kinds: Config.config.gatekeeper.sh
    evidence:
      level: docs
      repository: open-policy-agent/gatekeeper
      path: apis/status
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
      status: Its status is optional.

  - kinds: SyncSet.syncset.gatekeeper.sh
    evidence:
      level: docs
      repository: open-policy-agent/gatekeeper
      path: apis/status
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
      status: Its status is optional.

  - kinds: Provider.externaldata.gatekeeper.sh
    evidence:
      level: docs
      repository: open-policy-agent/gatekeeper
      path: apis/status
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
      status: Its status is optional.

  - kinds: Connection.connection.gatekeeper.sh
    evidence:
      level: docs
      repository: open-policy-agent/gatekeeper
      path: apis/status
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
      status: Its status is optional.
