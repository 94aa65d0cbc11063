project: cert-manager
rules:
  # A failed issuance is retried with a new request, so a Certificate never fails for good.
  - kinds: Certificate.cert-manager.io
    evidence:
      level: docs
      repository: cert-manager/cert-manager
      path: pkg/controller/certificates/readiness/readiness_controller.go
    checks:
      - isNot: Issuing
      - is: Ready

  - kinds: Issuer,ClusterIssuer.cert-manager.io
    evidence:
      level: docs
      repository: cert-manager/cert-manager
      path: pkg/apis/certmanager/v1/types_issuer.go
    checks:
      - is: Ready

  - kinds: CertificateRequest.cert-manager.io
    evidence:
      level: docs
      repository: cert-manager/cert-manager
      path: pkg/apis/certmanager/v1/types_certificaterequest.go
    checks:
      - failsOn: Denied
      - failsOn: InvalidRequest
      - failsOn: Ready=False
        reasons: [Failed, Denied]
      - is: Ready

  - kinds: Order,Challenge.acme.cert-manager.io
    evidence:
      level: docs
      repository: cert-manager/cert-manager
      path: pkg/apis/acme/v1/types_order.go
    checks:
      - ends: status.state
        in: valid
        fails: [invalid, errored, expired]

  - kinds: Bundle.trust.cert-manager.io
    evidence:
      level: docs
      repository: cert-manager/trust-manager
      path: pkg/bundle/bundle.go
    checks:
      - is: Synced

  - kinds: ClusterBundle.trust-manager.io
    evidence:
      level: docs
      repository: cert-manager/trust-manager
      path: pkg/apis/trustmanager
    checks:
      - is: Synced

  - kinds: CertificateRequestPolicy.policy.cert-manager.io
    evidence:
      level: docs
      repository: cert-manager/approver-policy
      path: pkg/apis/policy/v1alpha1
    checks:
      - is: Ready
