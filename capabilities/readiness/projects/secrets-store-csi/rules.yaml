project: Secrets Store CSI driver
rules:
  - kinds: SecretProviderClass.secrets-store.csi.x-k8s.io
    evidence:
      level: controller
      repository: kubernetes-sigs/secrets-store-csi-driver
      path: controllers
      commit: "0aad886f70e94a6037325f4eaba4660338dde448"
    checks: []
