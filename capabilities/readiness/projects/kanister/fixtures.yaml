- healthy:
    apiVersion: cr.kanister.io/v1alpha1
    kind: ActionSet
    metadata: { name: dump, generation: 2 }
    spec: { actions: [{ name: backup }] }
    status: { state: complete, error: { message: "" } }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: a phase failed
      with: { status: { state: failed, error: { message: no profile } } }
      state: Failed
      says: no profile
