- healthy:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachine
    metadata: { name: build, generation: 2 }
    spec: { runStrategy: Always }
    status:
      ready: true
      printableStatus: Running
      observedGeneration: 2
      conditions:
        - { type: Ready, status: "True" }
  stale:
    - { why: it was edited, with: { metadata: { generation: 3 } }, says: out of date }
    - why: an edit needs a restart
      with:
        {
          status:
            {
              conditions:
                [{ type: Ready, status: "True" }, { type: RestartRequired, status: "True" }],
            },
        }
      says: RestartRequired
  broken:
    - why: it cannot be placed
      with:
        {
          status:
            {
              ready: null,
              printableStatus: ErrorUnschedulable,
              conditions: [{ type: Ready, status: "False" }],
            },
        }
      says: ErrorUnschedulable

- healthy:
    apiVersion: kubevirt.io/v1
    kind: VirtualMachineInstance
    metadata: { name: build, generation: 2 }
    spec: {}
    status: { phase: Running, conditions: [{ type: Ready, status: "True" }] }
  broken:
    - why: it has shut down
      with: { status: { phase: Succeeded } }
      state: Failed
      says: Succeeded

- healthy:
    apiVersion: kubevirt.io/v1
    kind: KubeVirt
    metadata: { name: kubevirt, generation: 2 }
    spec: {}
    status:
      observedKubeVirtVersion: v1.4.0
      targetKubeVirtVersion: v1.4.0
      conditions:
        - { type: Available, status: "True" }
        - { type: Progressing, status: "False" }
        - { type: Degraded, status: "False" }
  stale:
    - { why: it is upgrading, with: { status: { targetKubeVirtVersion: v1.5.0 } }, says: v1.5.0 }

- healthy:
    apiVersion: instancetype.kubevirt.io/v1beta1
    kind: VirtualMachineClusterInstancetype
    metadata: { name: small, generation: 2 }
    spec: { cpu: { guest: 1 } }
