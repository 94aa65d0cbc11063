project: Kubernetes NMState
rules:
  - kinds: NodeNetworkConfigurationPolicy.nmstate.io
    evidence:
      level: docs
      repository: nmstate/kubernetes-nmstate
      path: pkg/policyconditions/conditions.go
    checks:
      - isNot: [Degraded, Progressing, Ignored]
      - is: Available

  - kinds: NodeNetworkConfigurationEnactment.nmstate.io
    evidence:
      level: docs
      repository: nmstate/kubernetes-nmstate
      path: api/shared
    checks:
      - isNot: [Failing, Aborted, Progressing]
      - is: Available

  # Older operators write no status.
  - kinds: NMState.nmstate.io
    evidence:
      level: docs
      repository: nmstate/kubernetes-nmstate
      path: api/v1/nmstate_types.go
    checks:
      - isNot: [Degraded, Progressing]
      - isIfPresent: Available
    waives:
      status: Its status is optional.
