project: AAD Pod Identity
rules:
  - kinds: AzureIdentity,AzureIdentityBinding,AzurePodIdentityException.aadpodidentity.k8s.io
    evidence:
      level: controller
      repository: Azure/aad-pod-identity
      path: pkg/crd/crd.go
      commit: "e4e7eab22ca44d110a05de46491948d365a63905"
    checks: []

  - kinds: AzureAssignedIdentity.aadpodidentity.k8s.io
    evidence:
      level: controller
      repository: Azure/aad-pod-identity
      path: pkg/mic/mic.go
      commit: "e4e7eab22ca44d110a05de46491948d365a63905"
    checks:
      - field: status.status
        in: Assigned
    waives:
      generation: Its controller records no generation.
