project: OpenFaaS
rules:
  # Ready means that the Deployment was written, Healthy that a replica is up. Stalled is retried.
  - kinds: Function.openfaas.com
    evidence:
      level: docs
      repository: openfaas/faas-netes
      path: artifacts/crds
    checks:
      - isNot: Stalled
      - is: Ready
      - isIfPresent: Healthy

  - kinds: Profile.openfaas.com
    evidence:
      level: docs
      repository: openfaas/faas-netes
      path: pkg/apis/openfaas/v1/types.go
    checks: []

  - kinds: JwtIssuer,Policy,Role.iam.openfaas.com
    evidence:
      level: docs
      repository: openfaas/faas-netes
      path: pkg/apis/iam/v1
    checks: []
