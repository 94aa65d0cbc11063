project: AAD Pod Identity
rules:
  - kinds: AzureIdentity,AzureIdentityBinding,AzurePodIdentityException.aadpodidentity.k8s.io
    evidence:
      level: docs
      repository: Azure/aad-pod-identity
      path: pkg/apis/aadpodidentity/v1/types.go
    checks: []

  - kinds: AzureAssignedIdentity.aadpodidentity.k8s.io
    evidence:
      level: docs
      repository: Azure/aad-pod-identity
      path: pkg/apis/aadpodidentity/v1/types.go
    checks:
      - field: status.status
        in: Assigned
