project: Sealed Secrets
rules:
  - kinds: SealedSecret.bitnami.com
    evidence:
      level: docs
      repository: bitnami-labs/sealed-secrets
      path: pkg/apis/sealedsecrets/v1alpha1/types.go
    checks:
      - is: Synced
