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

- healthy:
    apiVersion: cdi.kubevirt.io/v1beta1
    kind: DataSource
    status: { conditions: [Ready=True:Ready] }
  broken:
    - why: its claim is gone
      with: { status.conditions: [Ready=False:NotFound] }
      says: NotFound

- healthy:
    apiVersion: cdi.kubevirt.io/v1beta1
    kind: DataImportCron
    status: { conditions: [Progressing=False:NoImport, UpToDate=True:UpToDate] }
  broken:
    - why: the image has changed
      with: { status.conditions: [UpToDate=False:Outdated] }
      says: Outdated

- healthy:
    apiVersion: cdi.kubevirt.io/v1beta1
    kind: StorageProfile
    status: { storageClass: fast, provisioner: csi.example.com }
