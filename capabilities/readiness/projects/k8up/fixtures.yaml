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
    - why: a pre-backup pod failed
      with: { status.conditions: [Ready=True:Failed, PreBackupPodReady=False:Failed] }
      state: Failed
      says: PreBackupPodReady=False
    - why: it ended for another reason
      with: { status.conditions: [Completed=True:Finished] }
      says: Finished

- healthy:
    apiVersion: k8up.io/v1
    kind: Schedule
    status: { conditions: [Ready=True:Ready] }

- healthy:
    apiVersion: backup.appuio.ch/v1alpha1
    kind: Backup
    status: { conditions: [Completed=True:Succeeded, PreBackupPodReady=True:Finished] }

- healthy:
    apiVersion: backup.appuio.ch/v1alpha1
    kind: Schedule
    status: { conditions: [Ready=True:Ready] }
