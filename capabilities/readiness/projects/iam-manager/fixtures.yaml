- healthy:
    apiVersion: iammanager.keikoproj.io/v1alpha1
    kind: Iamrole
    metadata: { name: shop, generation: 2 }
    spec: {}
    status: { state: Ready }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: its policy is refused
      with: { status: { state: PolicyNotAllowed, errorDescription: action is restricted } }
      says: action is restricted
