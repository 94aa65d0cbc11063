project: Secrets Store CSI driver
rules:
  - kinds: SecretProviderClass.secrets-store.csi.x-k8s.io
    evidence:
      level: docs
      repository: kubernetes-sigs/secrets-store-csi-driver
      path: config/crd/bases
    checks: []
