project: kro
rules:
  # Early releases have no Ready condition.
  - kinds: ResourceGraphDefinition,ResourceGroup.kro.run
    evidence:
      level: controller
      repository: kubernetes-sigs/kro
      path: pkg/controller/resourcegraphdefinition/controller_status.go
      commit: "0302e659ede7"
    checks:
      - isIfPresent: Ready
      - field: status.state
        in: Active

  # The kinds that users define are in this group, unless they name another.
  - kinds: "*.kro.run"
    evidence:
      level: controller
      repository: kubernetes-sigs/kro
      path: pkg/controller/instance/status.go
      commit: "0302e659ede7"
    checks:
      - when: { anyOf: [{ publishes: Ready }, { publishes: InstanceSynced }] }
        then:
          - isFirstOf: [Ready, InstanceSynced]
          - fieldIfSet: status.state
            in: ACTIVE
        # A definition's own conditions replace kro's. The state still follows the resources.
        else:
          - field: status.state
            in: ACTIVE
          - named: hasConditions
          - named: ownConditionsHold
