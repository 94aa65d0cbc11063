- healthy:
    apiVersion: secrets.hashicorp.com/v1beta1
    kind: VaultStaticSecret
    metadata: { name: db, generation: 2 }
    spec: { mount: kv, path: db }
    status:
      lastGeneration: 2
      conditions:
        - { type: SecretSynced, status: "True", observedGeneration: 2 }
        - { type: Healthy, status: "True", observedGeneration: 2 }
        - { type: Ready, status: "True", observedGeneration: 2 }
  stale:
    - why: it was edited
      with: { metadata: { generation: 3 } }
      says: out of date
    - why: it is not reconciled yet
      with: { status: null }
      says: lastGeneration is not set
  broken:
    - why: Vault refuses
      with:
        {
          status:
            { conditions: [{ type: SecretSynced, status: "False", message: permission denied }] },
        }
      says: permission denied
    - why: its workload was not restarted
      with:
        {
          spec.rolloutRestartTargets: [{ kind: Deployment, name: shop }],
          status.conditions: [Ready=True@2, RolloutRestart=False@2],
        }
      says: "RolloutRestart"
  alsoHealthy:
    - why: the operator has no conditions
      with: { status: { conditions: null } }
    - why: it recovered from a failed read
      with: { status.conditions: [SecretSynced=False@2, Healthy=True@2, Ready=True@2] }

- healthy:
    apiVersion: secrets.hashicorp.com/v1beta1
    kind: VaultAuth
    metadata: { name: default, generation: 2 }
    spec: { method: kubernetes }
    status:
      valid: true
      error: ""
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: valid is not set
  broken:
    - why: it has no connection
      with: { status: { valid: false, error: no connection } }
      says: no connection
