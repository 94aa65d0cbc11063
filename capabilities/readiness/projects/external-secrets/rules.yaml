project: External Secrets
shared:
  - &syncedThisSpec
    when: { shows: Ready }
    then:
      - named: syncedThisGeneration
rules:
  # With these reasons it is Ready although no Secret exists.
  - kinds: ExternalSecret.external-secrets.io
    evidence:
      level: docs
      repository: external-secrets/external-secrets
      path: pkg/controllers/externalsecret/externalsecret_controller.go
    stamps:
      - when: { named: followsEdits }
        then:
          - *syncedThisSpec
    checks:
      - is: Ready
      - heldBy: Ready
        reasons: [SecretMissing, SecretDeleted]

  - kinds: PushSecret.external-secrets.io
    evidence:
      level: docs
      repository: external-secrets/external-secrets
      path: pkg/controllers/pushsecret/pushsecret_controller.go
    stamps:
      - *syncedThisSpec
    checks:
      - is: Ready

  - kinds: ClusterExternalSecret.external-secrets.io
    evidence:
      level: docs
      repository: external-secrets/external-secrets
      path: pkg/controllers/clusterexternalsecret/util.go
    checks:
      - named: lastIsReady
    waives:
      condition=NotReady: Earlier conditions stay in the list after it has recovered.

  - kinds: SecretStore,ClusterSecretStore,ClusterPushSecret.external-secrets.io
    evidence:
      level: docs
      repository: external-secrets/external-secrets
      path: pkg/controllers/secretstore/common.go
    checks:
      - is: Ready

  - kinds: "*.generators.external-secrets.io"
    evidence:
      level: docs
      repository: external-secrets/external-secrets
      path: config/crds/bases
    checks: []
