- healthy:
    apiVersion: kubeovn.io/v1
    kind: Subnet
    metadata: { name: shop, generation: 2 }
    spec: { cidrBlock: "10.9.0.0/24" }
    status:
      conditions: [{ type: Validated, status: "True" }, { type: Ready, status: "True" }]
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no Ready
  broken:
    - why: an edit is invalid
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Validated, status: "False", reason: ValidateLogicalSwitchFailed },
                  { type: Ready, status: "True" },
                ],
            },
        }
      says: Validated=False
  alsoHealthy:
    - why: it carries an old error
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Validated, status: "True" },
                  { type: Ready, status: "True" },
                  { type: Error, status: "True" },
                ],
            },
        }

- healthy:
    apiVersion: kubeovn.io/v1
    kind: Vpc
    metadata: { name: shop, generation: 2 }
    spec: { namespaces: [web] }
    status:
      standby: true
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: standby
