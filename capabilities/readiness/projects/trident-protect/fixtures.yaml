- healthy:
    apiVersion: protect.trident.netapp.io/v1
    kind: Backup
    metadata: { name: shop, generation: 2 }
    spec: { applicationRef: shop }
    status: { state: Completed }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: an error is retried
      with: { status: { state: Error, error: no vault } }
      says: no vault
    - { why: it failed, with: { status: { state: Failed } }, state: Failed, says: Failed }

- healthy:
    apiVersion: protect.trident.netapp.io/v1
    kind: Schedule
    metadata: { name: daily, generation: 2 }
    spec: { granularity: Daily }
  broken:
    - { why: it is disabled, with: { spec: { enabled: false } }, says: paused }

- healthy:
    apiVersion: protect.trident.netapp.io/v1
    kind: AppVault
    status: { state: Available }

- healthy:
    apiVersion: protect.trident.netapp.io/v1
    kind: Application
    status: { conditions: [Ready=True:Ready] }

- healthy:
    apiVersion: protect.trident.netapp.io/v1
    kind: ExecHook
    spec: { enabled: true }

- healthy:
    apiVersion: protect.trident.netapp.io/v1
    kind: AppMirrorRelationship
    spec: { desiredState: Established }
    status: { state: Established }
  alsoHealthy:
    - why: it has failed over
      with: { spec.desiredState: Promoted, status.state: Promoted }

- healthy:
    apiVersion: astra.netapp.io/v1
    kind: AppVault
    status: { state: Available }

- healthy:
    apiVersion: astra.netapp.io/v1
    kind: Application
    status: { conditions: [Ready=True:Ready] }

- healthy:
    apiVersion: astra.netapp.io/v1
    kind: ExecHook
    spec: { enabled: true }

- healthy:
    apiVersion: astra.netapp.io/v1
    kind: AppMirrorRelationship
    spec: { desiredState: Established }
    status: { state: Established }
  alsoHealthy:
    - why: it has failed over
      with: { spec.desiredState: Promoted, status.state: Promoted }

- healthy:
    apiVersion: astra.netapp.io/v1
    kind: Snapshot
    status: { state: Completed }

- healthy:
    apiVersion: astra.netapp.io/v1
    kind: Schedule
    spec: { enabled: true }
