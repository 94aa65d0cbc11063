- healthy:
    apiVersion: external-secrets.io/v1
    kind: ExternalSecret
    metadata: { name: db, generation: 2 }
    spec: { refreshInterval: "1h" }
    status:
      syncedResourceVersion: "2-9f3c"
      conditions:
        - { type: Ready, status: "True", reason: SecretSynced }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it syncs only on change and was edited
      with:
        { metadata: { generation: 3 }, spec: { refreshPolicy: OnChange, refreshInterval: "0s" } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: an edit failed to sync
      with:
        {
          metadata: { generation: 3 },
          status: { conditions: [{ type: Ready, status: "False", reason: SecretSyncedError }] },
        }
      says: SecretSyncedError
    - why: there is no Secret to merge into
      with: { status: { conditions: [{ type: Ready, status: "True", reason: SecretMissing }] } }
      says: SecretMissing
    - why: the Secret was deleted
      with: { status: { conditions: [{ type: Ready, status: "True", reason: SecretDeleted }] } }
      says: SecretDeleted
    - why: the provider has no data
      with:
        {
          status.conditions:
            [{ type: Ready, status: "True", reason: SecretSynced, message: secret retained }],
        }
      says: "no data"
    - why: there is no resource to merge into
      with: { status.conditions: [Ready=True:ResourceMissing] }
      says: "ResourceMissing"
  alsoHealthy:
    - why: it is created once and was edited
      with: { metadata: { generation: 3 }, spec: { refreshPolicy: CreatedOnce } }
    - why: it never refreshes and was edited
      with: { metadata: { generation: 3 }, spec: { refreshInterval: "0s" } }
    - why: its target is not a Secret
      with: { status.conditions: [Ready=True:ResourceSynced] }

- healthy:
    apiVersion: external-secrets.io/v1alpha1
    kind: PushSecret
    metadata: { name: db, generation: 2 }
    spec: { refreshInterval: "0s" }
    status:
      syncedResourceVersion: "2-77aa"
      conditions:
        - { type: Ready, status: "True", reason: Synced }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date

- healthy:
    apiVersion: external-secrets.io/v1
    kind: ClusterExternalSecret
    metadata: { name: registry, generation: 2 }
    spec: { externalSecretName: registry }
    status:
      conditions:
        - { type: Ready, status: "True" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: a namespace failed since
      with:
        {
          status:
            {
              conditions:
                [{ type: Ready, status: "True" }, { type: PartiallyReady, status: "True" }],
            },
        }
      says: PartiallyReady
  alsoHealthy:
    - why: it has recovered
      with:
        {
          status:
            { conditions: [{ type: NotReady, status: "True" }, { type: Ready, status: "True" }] },
        }

- healthy:
    apiVersion: generators.external-secrets.io/v1alpha1
    kind: Password
    metadata: { name: db, generation: 2 }
    spec: { length: 32 }

- healthy:
    apiVersion: external-secrets.io/v1
    kind: ClusterSecretStore
    spec: { provider: { kubernetes: { remoteNamespace: keys } } }
    status: { capabilities: ReadWrite, conditions: [Ready=True:Valid] }
  broken:
    - why: its token is refused
      with: { status.conditions: [Ready=True:ValidationUnknown] }
      says: "ValidationUnknown"
  alsoHealthy:
    - why: its Oracle user may read only secrets
      with:
        {
          spec.provider: { kubernetes: null, oracle: { region: eu-paris-1 } },
          status.conditions: [Ready=True:ValidationUnknown],
        }

- healthy:
    apiVersion: external-secrets.io/v1alpha1
    kind: ClusterPushSecret
    status: { conditions: [Ready=True] }
