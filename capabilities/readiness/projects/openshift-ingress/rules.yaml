project: OpenShift ingress
rules:
  - kinds: Route.route.openshift.io
    evidence:
      level: docs
      repository: openshift/api
      path: route/v1/types.go
    checks:
      - named: hostSeen
      - each: status.ingress
        checks:
          - is: Admitted

  # Available needs only some of the replicas, and Degraded is set after a grace period.
  - kinds: IngressController.operator.openshift.io
    evidence:
      level: docs
      repository: openshift/cluster-ingress-operator
      path: pkg/operator/controller/ingress/status.go
    checks:
      - isIfPresent: Admitted
      - isNot: [Degraded, Progressing, DeploymentRollingOut]
      - is: Available
      - isIfPresent: DeploymentReplicasAllAvailable
