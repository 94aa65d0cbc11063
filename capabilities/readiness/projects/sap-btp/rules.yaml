project: SAP BTP service operator
rules:
  # Ready stays True once provisioned. Succeeded is about the latest operation.
  - kinds: ServiceInstance,ServiceBinding.services.cloud.sap.com
    evidence:
      level: docs
      repository: SAP/sap-btp-service-operator
      path: internal/utils/condition_utils.go
    checks:
      - is: [Succeeded, Ready]
      - isNot: [Failed, CredRotationInProgress]
      - when: { has: spec.shared, in: true }
        then:
          # None of these conditions is False. Unknown passes, and so does an old stamp.
          - heldBy: Shared=False
