- healthy:
    apiVersion: isindir.github.com/v1alpha3
    kind: SopsSecret
    metadata: { name: shop, generation: 1 }
    spec: { secretTemplates: [{ name: shop }] }
    status: { message: Healthy }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: message is not set }
  broken:
    - why: the operator lacks the key
      with: { status: { message: Decryption error } }
      says: Decryption error
