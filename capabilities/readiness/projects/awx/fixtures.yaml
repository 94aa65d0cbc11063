- healthy:
    apiVersion: awx.ansible.com/v1beta1
    kind: AWX
    metadata: { name: shop, generation: 2 }
    status:
      {
        conditions:
          [
            { type: Failure, status: "False" },
            { type: Running, status: "True", reason: Successful },
            { type: Successful, status: "True" },
          ],
      }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: "no Running"
    - why: its playbook is running again
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Running, status: "True", reason: Running },
                  { type: Successful, status: "True" },
                ],
            },
        }
      says: "Running=True (Running)"
  broken:
    - why: its playbook failed
      with:
        {
          status:
            { conditions: [{ type: Failure, status: "True" }, { type: Running, status: "False" }] },
        }
      says: "Failure"

- healthy:
    apiVersion: tower.ansible.com/v1alpha1
    kind: AnsibleJob
    metadata: { name: shop, generation: 2 }
    status: { ansibleJobResult: { status: successful } }
  broken:
    - why: it failed
      with: { status: { ansibleJobResult: { status: failed } } }
      state: Failed
      says: "failed"

- healthy:
    apiVersion: awx.ansible.com/v1beta1
    kind: AWXBackup
    status:
      conditions:
        - Failure=False
        - Running=True:Successful
        - Successful=True
      backupDirectory: /backups/one

- healthy:
    apiVersion: awx.ansible.com/v1beta1
    kind: AWXRestore
    status:
      conditions:
        - Failure=False
        - Running=True:Successful
        - Successful=True
      restoreComplete: true
