- healthy:
    apiVersion: secrets-store.csi.x-k8s.io/v1
    kind: SecretProviderClass
    metadata: { name: db, generation: 2 }
    spec: { provider: vault }
