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
      observedGeneration: 2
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
      observedGeneration: 2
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
      observedGeneration: 2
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

- healthy:
    apiVersion: config.openshift.io/v1
    kind: ClusterVersion
    status:
      {
        observedGeneration: 2,
        history: [{ state: Completed }, { state: Partial }],
        conditions: [Available=True, Failing=False, Progressing=False, ReleaseAccepted=True],
      }
  broken:
    - why: its spec is refused
      with: { status.conditions: [Available=True, Progressing=False, Invalid=True] }
      says: Invalid
    - why: an update stopped half way
      with: { status.history: [{ state: Partial }] }
      says: not Completed

- healthy:
    apiVersion: machineconfiguration.openshift.io/v1
    kind: ContainerRuntimeConfig
    status: { observedGeneration: 2, conditions: [Failure=True, Success=True] }

- healthy:
    apiVersion: config.openshift.io/v1
    kind: ClusterOperator
    status: { conditions: [Available=True, Progressing=False, Degraded=False, Upgradeable=False] }

- healthy:
    apiVersion: machine.openshift.io/v1beta1
    kind: Machine
    status: { phase: Running, conditions: [InstanceExists=True, Drainable=False] }

- healthy:
    apiVersion: machine.openshift.io/v1
    kind: ControlPlaneMachineSet
    spec: { replicas: 3 }
    status:
      {
        observedGeneration: 2,
        readyReplicas: 3,
        updatedReplicas: 3,
        conditions: [Available=True@2, Progressing=False@2, Degraded=False@2, Error=False@2],
      }

- healthy:
    apiVersion: machine.openshift.io/v1beta1
    kind: MachineHealthCheck
    status: { expectedMachines: 3, currentHealthy: 3, conditions: [RemediationAllowed=True] }

- healthy:
    apiVersion: autoscaling.openshift.io/v1beta1
    kind: MachineAutoscaler
    spec: { scaleTargetRef: { name: workers } }
    status: { lastTargetRef: { name: workers } }
