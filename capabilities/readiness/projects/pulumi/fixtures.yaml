- healthy:
    apiVersion: pulumi.com/v1
    kind: Stack
    metadata: { name: network, generation: 2 }
    spec: { stack: shop/network/prod }
    status: { observedGeneration: 2, conditions: [{ type: Ready, status: "True" }] }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - why: a run is requested
      with: { metadata: { annotations: { pulumi.com/reconciliation-request: again } } }
      says: not been handled
  broken:
    - why: a failed update is retried
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "False" },
                  { type: Stalled, status: "True", reason: UpdateFailed },
                ],
            },
        }
      says: UpdateFailed
    - why: its spec is invalid
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Ready, status: "False" },
                  { type: Stalled, status: "True", reason: SpecInvalid },
                ],
            },
        }
      state: Failed
      says: SpecInvalid

- healthy:
    apiVersion: pulumi.com/v1
    kind: Program
    metadata: { name: network, generation: 2 }
    status: { observedGeneration: 2, artifact: { revision: "2" } }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - { why: it is not reconciled yet, with: { status: null }, says: artifact }

- healthy:
    apiVersion: auto.pulumi.com/v1alpha1
    kind: Workspace
    status: { observedGeneration: 2, conditions: [Ready=True:Succeeded@2] }

- healthy:
    apiVersion: auto.pulumi.com/v1alpha1
    kind: Update
    status:
      {
        observedGeneration: 2,
        conditions: [Progressing=False@2, Failed=False@2, Complete=True:Updated@2],
      }
  broken:
    - why: it completed with a failure
      with: { status.conditions: [Failed=True:UpdateFailed@2, Complete=True:Updated@2] }
      says: UpdateFailed
      state: Failed
