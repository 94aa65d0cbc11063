- healthy:
    apiVersion: k8s.keycloak.org/v2alpha1
    kind: Keycloak
    metadata: { name: sso, generation: 2 }
    spec: { instances: 2 }
    status:
      instances: 2
      observedGeneration: 2
      conditions:
        - { type: Ready, status: "True", observedGeneration: 2 }
        - { type: HasErrors, status: "False", observedGeneration: 2 }
        - { type: RollingUpdate, status: "False", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: it is rolling
      with:
        {
          status:
            {
              conditions:
                [{ type: Ready, status: "True" }, { type: RollingUpdate, status: "True" }],
            },
        }
      says: RollingUpdate
    - why: an instance is missing
      with: { status: { instances: 1 } }
      says: wanted 2

- healthy:
    apiVersion: k8s.keycloak.org/v2alpha1
    kind: KeycloakRealmImport
    metadata: { name: shop, generation: 2 }
    spec: { keycloakCRName: sso }
    status:
      conditions:
        - { type: Done, status: "True" }
        - { type: HasErrors, status: "False" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Done
  broken:
    - why: the import failed
      with:
        {
          status:
            { conditions: [{ type: Done, status: "False" }, { type: HasErrors, status: "True" }] },
        }
      says: HasErrors

- healthy:
    apiVersion: keycloak.org/v1alpha1
    kind: KeycloakRealm
    status: { ready: true, phase: reconciling }
  broken:
    - why: it fails
      with: { status: { ready: false, phase: failing } }
      says: ready

- healthy:
    apiVersion: keycloak.org/v1alpha1
    kind: KeycloakUser
    status: { phase: reconciled }
