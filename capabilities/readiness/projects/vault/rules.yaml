project: Vault Secrets Operator
rules:
  - kinds: VaultStaticSecret,VaultDynamicSecret,VaultPKISecret,HCPVaultSecretsApp.secrets.hashicorp.com
    evidence:
      level: controller
      repository: hashicorp/vault-secrets-operator
      path: controllers/vaultstaticsecret_controller.go
      commit: "9b840a5a0c3455278d580418d6336f2011cf8574"
    stamps:
      - observedAt: status.lastGeneration
    checks:
      # Older releases have no conditions. They write a status only once the Secret is synced.
      - isIfPresent: [Healthy, Ready]
      # After a read that failed, a static secret keeps SecretSynced=False until its data changes.
      - when: { allOf: [{ has: kind, in: VaultStaticSecret }, { shows: Ready }] }
        else:
          - isIfPresent: SecretSynced
      - fieldNot: status.valid
        in: false
      - field: status.lastGeneration
      # Ready stays True when the workloads that use the Secret could not be restarted.
      - when: { has: spec.rolloutRestartTargets }
        then:
          - heldBy: RolloutRestart=False

  - kinds: VaultAuth,VaultConnection,HCPAuth,SecretTransformation.secrets.hashicorp.com
    evidence:
      level: controller
      repository: hashicorp/vault-secrets-operator
      path: controllers/vaultauth_controller.go
      commit: "9b840a5a0c3455278d580418d6336f2011cf8574"
    checks:
      - isIfPresent: [SecretSynced, Healthy, Ready]
      - field: status.valid
        in: true
    waives:
      generation: Older releases record no generation.

  # Their schemas have a status, which their controllers do not write.
  - kinds: VaultAuthGlobal,CSISecrets.secrets.hashicorp.com
    evidence:
      level: controller
      repository: hashicorp/vault-secrets-operator
      path: controllers/vaultauthglobal_controller.go
      commit: "9b840a5a0c3455278d580418d6336f2011cf8574"
    checks: []
