- healthy:
    apiVersion: aadpodidentity.k8s.io/v1
    kind: AzureIdentityBinding
    metadata: { name: shop, generation: 2 }
    spec: { azureIdentity: shop, selector: shop }

- healthy:
    apiVersion: aadpodidentity.k8s.io/v1
    kind: AzureAssignedIdentity
    metadata: { name: shop-0, generation: 2 }
    spec: { pod: shop-0 }
    status: { status: Assigned }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - { why: it is not on the node, with: { status: { status: Created } }, says: Created }
