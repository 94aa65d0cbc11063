- healthy:
    apiVersion: config.kio.kasten.io/v1alpha1
    kind: Policy
    metadata: { name: daily, generation: 2 }
    spec: { frequency: "@daily" }
    status: { validation: Success }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: it is invalid
      with: { status: { validation: Failed, error: [no profile] } }
      says: no profile

- healthy:
    apiVersion: actions.kio.kasten.io/v1alpha1
    kind: BackupAction
    status: { state: Complete }
  broken:
    - why: it failed
      with: { status.state: Failed }
      state: Failed
      says: Failed
