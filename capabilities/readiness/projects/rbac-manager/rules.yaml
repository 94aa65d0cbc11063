project: RBAC Manager
rules:
  - kinds: RBACDefinition.rbacmanager.reactiveops.io
    evidence:
      level: controller
      repository: FairwindsOps/rbac-manager
      path: pkg
      commit: "14c1018f2b8e"
    checks: []
