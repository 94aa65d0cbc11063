project: RBAC Manager
rules:
  - kinds: RBACDefinition.rbacmanager.reactiveops.io
    evidence:
      level: docs
      repository: FairwindsOps/rbac-manager
      path: pkg/apis/rbacmanager/v1beta1/rbacdefinition_types.go
    checks: []
