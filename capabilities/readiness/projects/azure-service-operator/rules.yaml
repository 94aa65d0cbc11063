project: Azure Service Operator
rules:
  - kinds: "**.azure.com"
    evidence:
      level: controller
      repository: Azure/azure-service-operator
      path: v2/internal/reconcilers/generic/generic_reconciler.go
      commit: "00df2110e5c6"
    checks:
      - when: { named: gaveUp }
        then:
          - failsOn: Ready=False
      - is: Ready
      # The status mirrors the Azure resource, in which these two can be settings.
      - when: { has: spec.state, in: Disabled }
        then:
          - { fieldIfSet: status.state, in: Disabled }
      - when: { has: spec.status, in: [Disabled, disabled] }
        then:
          - { fieldIfSet: status.status, in: [Disabled, disabled] }

  - kinds: "*.azure.microsoft.com"
    evidence:
      level: controller
      repository: Azure/azure-service-operator
      path: controllers/async_controller.go
      commit: "00652549520e"
    checks:
      - field: status.provisioned
        in: true
      - fieldNot: status.provisioning
        in: true
    waives:
      generation: Its status records no generation.
