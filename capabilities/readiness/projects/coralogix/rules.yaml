project: Coralogix
rules:
  - kinds: "*.coralogix.com"
    evidence:
      level: controller
      repository: coralogix/coralogix-operator
      path: internal/controller/coralogix/coralogix-reconciler/coralogix_reconciler.go
      commit: "bfe83a80c143e247b80535c3e044957b916a6094"
    checks:
      - is: RemoteSynced
