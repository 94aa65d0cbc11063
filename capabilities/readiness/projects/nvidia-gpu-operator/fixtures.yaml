- healthy:
    apiVersion: nvidia.com/v1
    kind: ClusterPolicy
    metadata: { name: cluster-policy, generation: 2 }
    spec: { driver: { enabled: true } }
    status:
      state: ready
      conditions:
        - { type: Ready, status: "True", reason: Reconciled }
        - { type: Error, status: "False" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: state is not set
  broken:
    - why: the driver is not up
      with:
        {
          status:
            {
              state: notReady,
              conditions:
                [
                  { type: Ready, status: "False" },
                  { type: Error, status: "True", reason: OperandNotReady },
                ],
            },
        }
      says: OperandNotReady
    - why: no node is labelled yet
      with: { status: { conditions: [{ type: Ready, status: "True", reason: NFDLabelsMissing }] } }
      says: NFDLabelsMissing

- healthy:
    apiVersion: nvidia.com/v1
    kind: ClusterPolicy
    status: { state: ready, conditions: [Ready=True:NoGPUNodes, Error=False:Ready] }
