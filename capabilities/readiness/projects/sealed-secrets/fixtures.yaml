- healthy:
    apiVersion: bitnami.com/v1alpha1
    kind: SealedSecret
    metadata: { name: db, generation: 2 }
    spec: { encryptedData: { password: AgBy } }
    status:
      observedGeneration: 2
      conditions:
        - { type: Synced, status: "True" }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
  broken:
    - why: no key fits
      with: { status: { conditions: [{ type: Synced, status: "False", message: wrong key }] } }
      says: wrong key
