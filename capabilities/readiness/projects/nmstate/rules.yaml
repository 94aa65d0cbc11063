project: Kubernetes NMState
rules:
  - kinds: NodeNetworkConfigurationPolicy.nmstate.io
    evidence:
      level: controller
      repository: nmstate/kubernetes-nmstate
      path: pkg/policyconditions/conditions.go
      commit: "c97527555ffa"
    checks:
      - isNot: [Degraded, Progressing, Ignored]
      - is: Available
    waives:
      generation: Its status does not record the generation.

  - kinds: NodeNetworkConfigurationEnactment.nmstate.io
    evidence:
      level: controller
      repository: nmstate/kubernetes-nmstate
      path: pkg/enactmentstatus/conditions/conditions.go
      commit: "c97527555ffa"
    checks:
      - isNot: [Failing, Aborted, Progressing]
      - is: Available
    waives:
      generation: Its status does not record the generation.

  - kinds: NMState.nmstate.io
    evidence:
      level: controller
      repository: nmstate/kubernetes-nmstate
      path: controllers/operator/nmstate_controller.go
      commit: "c97527555ffa"
    checks:
      - isNot: [Degraded, Progressing]
      - isIfPresent: Available
    waives:
      status: Older operators write none.
      generation: Its status does not record the generation.

  - kinds: NodeNetworkState.nmstate.io
    evidence:
      level: controller
      repository: nmstate/kubernetes-nmstate
      path: pkg/client/client.go
      commit: "c97527555f"
    checks:
      - field: status.lastSuccessfulUpdateTime
    waives:
      generation: Its status does not record the generation.
