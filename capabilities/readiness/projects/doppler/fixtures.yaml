- healthy:
    apiVersion: secrets.doppler.com/v1alpha1
    kind: DopplerSecret
    metadata: { name: shop, generation: 1 }
    spec: { managedSecret: { name: shop } }
    status:
      conditions: [{ type: secrets.doppler.com/SecretSyncReady, status: "True", reason: OK }]
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: SecretSyncReady condition yet }
  broken:
    - why: its token is refused
      with:
        status:
          conditions:
            - { type: secrets.doppler.com/SecretSyncReady, status: "False", message: bad token }
      says: bad token
    - why: its Deployments could not be restarted
      with:
        {
          status.conditions:
            [
              { type: secrets.doppler.com/SecretSyncReady, status: "True" },
              { type: secrets.doppler.com/DeploymentReloadReady, status: "False" },
            ],
        }
      says: DeploymentReloadReady=False
