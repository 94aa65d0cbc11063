project: Sealed Secrets
rules:
  - kinds: SealedSecret.bitnami.com
    evidence:
      level: controller
      repository: bitnami-labs/sealed-secrets
      path: pkg/controller/controller.go
      commit: "86671a8851be1e6c2dfef4e12e2d7c19ed24ac94"
    checks:
      - is: Synced
