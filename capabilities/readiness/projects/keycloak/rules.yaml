project: Keycloak
rules:
  - kinds: Keycloak.k8s.keycloak.org
    evidence:
      level: controller
      repository: keycloak/keycloak
      path: operator/src/main/java/org/keycloak/operator/crds/v2alpha1/deployment/KeycloakStatusAggregator.java
      commit: "091ec956bb27"
    checks:
      - isNot: [HasErrors, RollingUpdate]
      - is: Ready
      - when: { has: spec.instances }
        then:
          - when: { has: status.instances }
            then:
              - counts: status.instances
                wanted: spec.instances

  - kinds: KeycloakRealmImport.k8s.keycloak.org
    evidence:
      level: controller
      repository: keycloak/keycloak
      path: operator/src/main/java/org/keycloak/operator/controllers/KeycloakRealmImportController.java
      commit: "0429ece83279"
    checks:
      - isNot: HasErrors
      - is: Done
    waives:
      generation: It runs once, and its status records no generation.

  # The operator of the WildFly distribution.
  - kinds: Keycloak,KeycloakRealm,KeycloakClient.keycloak.org
    evidence:
      level: controller
      repository: keycloak/keycloak-operator
      path: pkg/controller/keycloak/keycloak_controller.go
      commit: "4b9abfb29226"
    checks:
      - field: status.ready
        in: true
      # This is its word for the steady state.
      - fieldIfSet: status.phase
        in: reconciling
    waives:
      generation: Its status records no generation.

  - kinds: KeycloakUser.keycloak.org
    evidence:
      level: controller
      repository: keycloak/keycloak-operator
      path: pkg/controller/keycloakuser/keycloakuser_controller.go
      commit: "4b9abfb29226"
    checks:
      - field: status.phase
        in: reconciled
    waives:
      generation: Its status records no generation.
