project: SAP BTP service operator
rules:
  # Ready stays True once provisioned. Succeeded is about the latest operation.
  - kinds: ServiceInstance,ServiceBinding.services.cloud.sap.com
    evidence:
      level: controller
      repository: SAP/sap-btp-service-operator
      path: internal/utils/condition_utils.go
      commit: "3af098fcd4d0"
    checks:
      - is: [Succeeded, Ready]
      - isNot: [Failed, CredRotationInProgress]
      - when: { has: spec.shared, in: true }
        then:
          - is: Shared
      - when: { has: spec.shared, in: false }
        then:
          - isNot: Shared
