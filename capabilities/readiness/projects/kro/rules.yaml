project: kro
rules:
  # Early releases have no Ready condition.
  - kinds: ResourceGraphDefinition,ResourceGroup.kro.run
    evidence:
      level: docs
      repository: kubernetes-sigs/kro
      path: api/v1alpha1/conditions.go
    checks:
      - isIfPresent: Ready
      - field: status.state
        in: Active

  # The kinds that users define are in this group, unless they name another.
  - kinds: "*.kro.run"
    evidence:
      level: docs
      repository: kubernetes-sigs/kro
      path: api/v1alpha1/conditions.go
    checks:
      - when: { publishes: Ready }
        then:
          - is: Ready
        else:
          - is: InstanceSynced
      - fieldNot: status.state
        in: [IN_PROGRESS, FAILED, ERROR, DELETING]
