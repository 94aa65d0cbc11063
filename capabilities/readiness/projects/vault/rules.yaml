project: Vault Secrets Operator
rules:
  - kinds: VaultStaticSecret,VaultDynamicSecret,VaultPKISecret,HCPVaultSecretsApp.secrets.hashicorp.com
    evidence:
      level: docs
      repository: hashicorp/vault-secrets-operator
      path: controllers/vaultstaticsecret_controller.go
    stamps:
      - observedAt: status.lastGeneration
    checks:
      # Older releases have no conditions. They write a status only once the Secret is synced.
      - isIfPresent: [SecretSynced, Healthy, Ready]
      - fieldNot: status.valid
        in: false
      - field: status.lastGeneration

  - kinds: VaultAuth,VaultConnection,HCPAuth,SecretTransformation.secrets.hashicorp.com
    evidence:
      level: docs
      repository: hashicorp/vault-secrets-operator
      path: controllers/vaultauth_controller.go
    checks:
      - isIfPresent: [SecretSynced, Healthy, Ready]
      - field: status.valid
        in: true

  - kinds: VaultAuthGlobal,CSISecrets.secrets.hashicorp.com
    evidence:
      level: docs
      repository: hashicorp/vault-secrets-operator
      path: api/v1beta1
    checks: []
