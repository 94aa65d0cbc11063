- healthy:
    apiVersion: config.openshift.io/v1
    kind: OAuth
    metadata: { name: cluster, generation: 2 }
    spec: { identityProviders: [] }

- healthy:
    apiVersion: config.openshift.io/v1
    kind: ClusterVersion
    metadata: { name: version, generation: 2 }
    spec: { channel: stable-4.17 }
    status:
      desired: { version: "4.17.3" }
      conditions:
        - { type: Available, status: "True" }
        - { type: Failing, status: "False" }
        - { type: Progressing, status: "False" }
        - { type: RetrievedUpdates, status: "False" }
  stale:
    - why: an update is asked for
      with: { spec: { desiredUpdate: { version: "4.17.4" } } }
      says: "4.17.4"
  broken:
    - why: an operator is down
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Available, status: "True" },
                  { type: Failing, status: "True", reason: ClusterOperatorDegraded },
                ],
            },
        }
      says: Failing

- healthy:
    apiVersion: machineconfiguration.openshift.io/v1
    kind: MachineConfigPool
    metadata: { name: worker, generation: 2 }
    spec: { configuration: { name: rendered-a } }
    status:
      configuration: { name: rendered-a }
      machineCount: 3
      updatedMachineCount: 3
      readyMachineCount: 3
      conditions:
        - { type: Updated, status: "True" }
        - { type: Updating, status: "False" }
  stale:
    - why: a new configuration is rendered
      with: { spec: { configuration: { name: rendered-b } } }
      says: rendered-b
  broken:
    - why: a node is down
      with: { status: { readyMachineCount: 2 } }
      says: readyMachineCount is 2

- healthy:
    apiVersion: machineconfiguration.openshift.io/v1
    kind: KubeletConfig
    metadata: { name: pods, generation: 2 }
    spec: { kubeletConfig: { maxPods: 300 } }
    status:
      conditions:
        - { type: Failure, status: "False" }
        - { type: Success, status: "True" }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: no Success }
  broken:
    - why: the latest sync failed
      with:
        {
          status:
            {
              conditions:
                [
                  { type: Success, status: "True" },
                  { type: Failure, status: "False", message: ":no pool matches" },
                ],
            },
        }
      says: no pool matches

- healthy:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineSet
    metadata: { name: workers, generation: 2 }
    spec: { replicas: 0 }
    status: { replicas: 0, observedGeneration: 2 }
  stale:
    - { why: it is not reconciled yet, with: { status: null }, says: not set }
  broken:
    - why: a machine is not ready
      with: { spec: { replicas: 1 }, status: { replicas: 1 } }
      says: readyReplicas is 0
