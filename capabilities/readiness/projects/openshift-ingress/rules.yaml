project: OpenShift ingress
rules:
  - kinds: Route.route.openshift.io
    evidence:
      level: controller
      repository: openshift/router
      path: pkg/router/controller/status.go
      commit: "4b401a86dccc"
    checks:
      - named: hostSeen
      - each: status.ingress
        checks:
          - is: Admitted
    waives:
      generation: Its status records no generation.

  # Available needs only some of the replicas, and Degraded is set after a grace period.
  - kinds: IngressController.operator.openshift.io
    evidence:
      level: controller
      repository: openshift/cluster-ingress-operator
      path: pkg/operator/controller/ingress/status.go
      commit: "acca9642a813"
    checks:
      - isIfPresent: Admitted
      - isNot: [Degraded, Progressing, DeploymentRollingOut]
      - is: Available
      - isIfPresent: [DeploymentReplicasAllAvailable, CanaryChecksSucceeding]
    waives:
      condition=DNSReady: It is Unknown if DNS is unmanaged, and Available includes it otherwise.
