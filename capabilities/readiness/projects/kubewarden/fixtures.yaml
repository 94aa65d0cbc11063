- healthy:
    apiVersion: policies.kubewarden.io/v1
    kind: ClusterAdmissionPolicy
    metadata: { name: no-root, generation: 2 }
    spec: { mode: protect }
    status:
      policyStatus: active
      mode: protect
      conditions:
        - { type: PolicyActive, status: "True" }
        - { type: PolicyUniquelyReachable, status: "True" }
  stale:
    - why: it still only monitors
      with: { status: { mode: monitor } }
      says: status.mode is monitor
    - why: old servers still answer
      with:
        {
          status:
            {
              conditions:
                [
                  { type: PolicyActive, status: "True" },
                  { type: PolicyUniquelyReachable, status: "False" },
                ],
            },
        }
      says: PolicyUniquelyReachable
  broken:
    - why: it has no server
      with: { status: { policyStatus: unscheduled } }
      says: unscheduled

- healthy:
    apiVersion: policies.kubewarden.io/v1
    kind: PolicyServer
    metadata: { name: default, generation: 2 }
    spec: { replicas: 1 }
    status:
      conditions:
        - { type: DeploymentReconciled, status: "True" }
        - { type: ServiceReconciled, status: "True" }
  stale:
    - why: it is not reconciled yet
      with: { status: null }
      says: no DeploymentReconciled
