- healthy:
    apiVersion: cdi.kubevirt.io/v1beta1
    kind: DataVolume
    metadata: { name: root, generation: 2 }
    spec: { source: { blank: {} } }
    status:
      phase: Succeeded
      conditions:
        - { type: Ready, status: "True" }
        - { type: Running, status: "False", reason: Completed }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: the import keeps failing
      with:
        {
          status:
            {
              phase: ImportInProgress,
              conditions:
                [
                  { type: Ready, status: "False" },
                  { type: Running, status: "False", reason: Error, message: no such image },
                ],
            },
        }
      says: no such image
