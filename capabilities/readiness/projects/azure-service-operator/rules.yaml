project: Azure Service Operator
rules:
  - kinds: "**.azure.com"
    evidence:
      level: docs
      repository: Azure/azure-service-operator
      path: v2/pkg/genruntime/conditions/ready_condition_builder.go
    checks:
      - when: { named: gaveUp }
        then:
          - failsOn: Ready=False
      - is: Ready

  - kinds: "*.azure.microsoft.com"
    evidence:
      level: docs
      repository: Azure/azure-service-operator
      path: api/v1alpha1/aso_types.go
    checks:
      - field: status.provisioned
        in: true
      - fieldNot: status.provisioning
        in: true
