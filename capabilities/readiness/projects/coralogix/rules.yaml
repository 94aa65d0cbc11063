project: Coralogix
rules:
  - kinds: "*.coralogix.com"
    evidence:
      level: docs
      repository: coralogix/coralogix-operator
      path: internal/utils/conditions.go
    checks:
      - is: RemoteSynced
