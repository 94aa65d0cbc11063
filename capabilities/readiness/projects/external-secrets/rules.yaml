project: External Secrets
shared:
  - &syncedThisSpec
    when: { shows: Ready }
    then:
      - named: syncedThisGeneration
rules:
  # Ready is also True where the target is missing or was deleted, with other reasons.
  - kinds: ExternalSecret.external-secrets.io
    evidence:
      level: controller
      repository: external-secrets/external-secrets
      path: pkg/controllers/externalsecret/externalsecret_controller.go
      commit: "cc5bfbc2234ace9cb0caff4ea89c435cf517b27b"
    stamps:
      - when: { named: followsEdits }
        then:
          - *syncedThisSpec
    checks:
      - is: Ready
        reasons: [SecretSynced, ResourceSynced]
      # Only the message tells this from a sync.
      - cel: '!status.conditions.exists(c, has(c.message) && c.message.startsWith("secret retained"))'
        message: the provider returned no data, so its target was not written

  - kinds: PushSecret.external-secrets.io
    evidence:
      level: controller
      repository: external-secrets/external-secrets
      path: pkg/controllers/pushsecret/pushsecret_controller.go
      commit: "cc5bfbc2234ace9cb0caff4ea89c435cf517b27b"
    stamps:
      - *syncedThisSpec
    checks:
      - is: Ready
        reasons: Synced

  # Ready says that its ExternalSecrets were written, not that they have synced.
  - kinds: ClusterExternalSecret.external-secrets.io
    evidence:
      level: controller
      repository: external-secrets/external-secrets
      path: pkg/controllers/clusterexternalsecret/util.go
      commit: "cc5bfbc2234ace9cb0caff4ea89c435cf517b27b"
    checks:
      - named: lastIsReady
    waives:
      condition=NotReady: Earlier conditions stay in the list after it has recovered.
      generation: Its controller records no generation.

  # Ready is True with ValidationUnknown when the check itself fails, as with a refused token.
  # Oracle's check also ends so for a user who may read secrets but not the vault, which is enough.
  - kinds: SecretStore,ClusterSecretStore.external-secrets.io
    evidence:
      level: controller
      repository: external-secrets/external-secrets
      path: pkg/controllers/secretstore/common.go
      commit: "cc5bfbc2234ace9cb0caff4ea89c435cf517b27b"
    checks:
      - when: { has: spec.provider.oracle }
        then:
          - is: Ready
            reasons: [Valid, ValidationUnknown]
        else:
          - is: Ready
            reasons: Valid
    waives:
      generation: Its controller records no generation.

  # Only GeneratorState has a status in its schema, and its controller never saves it.
  - kinds: "*.generators.external-secrets.io"
    evidence:
      level: controller
      repository: external-secrets/external-secrets
      path: pkg/controllers/generatorstate/generatorstate_controller.go
      commit: "cc5bfbc2234ace9cb0caff4ea89c435cf517b27b"
    checks: []

  # Ready says that its PushSecrets were written, not that they have synced.
  - kinds: ClusterPushSecret.external-secrets.io
    evidence:
      level: controller
      repository: external-secrets/external-secrets
      path: pkg/controllers/clusterpushsecret/util.go
      commit: "cc5bfbc2234ace9cb0caff4ea89c435cf517b27b"
    checks:
      - is: Ready
    waives:
      generation: Its controller records no generation.
