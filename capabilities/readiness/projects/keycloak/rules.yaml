project: Keycloak
rules:
  - kinds: Keycloak.k8s.keycloak.org
    evidence:
      level: docs
      repository: keycloak/keycloak
      path: operator/src/main/java/org/keycloak/operator/crds/v2alpha1/deployment/KeycloakStatusAggregator.java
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
      level: docs
      repository: keycloak/keycloak
      path: operator/src/main/java/org/keycloak/operator/crds/v2alpha1/realmimport/KeycloakRealmImportStatusBuilder.java
    checks:
      - isNot: HasErrors
      - is: Done

  # The operator of the WildFly distribution.
  - kinds: Keycloak,KeycloakRealm,KeycloakClient.keycloak.org
    evidence:
      level: docs
      repository: keycloak/keycloak-operator
      path: pkg/apis/keycloak/v1alpha1
    checks:
      - field: status.ready
        in: true

  - kinds: KeycloakUser.keycloak.org
    evidence:
      level: docs
      repository: keycloak/keycloak-operator
      path: pkg/apis/keycloak/v1alpha1
    checks:
      - field: status.phase
        in: reconciled
