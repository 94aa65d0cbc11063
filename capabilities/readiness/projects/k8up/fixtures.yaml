- healthy:
    apiVersion: k8up.io/v1
    kind: Backup
    metadata: { name: shop, generation: 2 }
    spec: { keepJobs: 2 }
    status:
      conditions:
        - { type: Completed, status: "True", reason: Succeeded }
        - { type: Progressing, status: "False", reason: Finished }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no Completed }
  broken:
    - why: it still runs
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "True" },
                  { type: Progressing, status: "True", reason: Started },
                ],
            },
        }
      says: no Completed
    - why: its job failed
      with: { status: { conditions: [{ type: Completed, status: "True", reason: Failed }] } }
      state: Failed
      says: Failed
