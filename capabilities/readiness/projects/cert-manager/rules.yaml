project: cert-manager
rules:
  # A failed issuance is retried with a new request, so a Certificate never fails for good.
  - kinds: Certificate.cert-manager.io
    evidence:
      level: controller
      repository: cert-manager/cert-manager
      path: pkg/controller/certificates/readiness/readiness_controller.go
      commit: "2d0d7f7f74241a9cbf79f0e2a7bb247238ee09fd"
    checks:
      - isNot: Issuing
      - is: Ready
      # Ready stays True on the old certificate. A failure of an earlier spec stays after a revert.
      - cel: >-
          !status.conditions.exists(c, c.type == "Issuing" && has(c.reason) && c.reason != "Issued" && has(c.observedGeneration) && c.observedGeneration == metadata.generation)
        message: its last renewal failed, and will be retried; its Issuing condition says why

  - kinds: Issuer,ClusterIssuer.cert-manager.io
    evidence:
      level: controller
      repository: cert-manager/cert-manager
      path: pkg/issuer
      commit: "2d0d7f7f74241a9cbf79f0e2a7bb247238ee09fd"
    checks:
      - is: Ready

  - kinds: CertificateRequest.cert-manager.io
    evidence:
      level: controller
      repository: cert-manager/cert-manager
      path: pkg/controller/certificaterequests/util/reporter.go
      commit: "2d0d7f7f74241a9cbf79f0e2a7bb247238ee09fd"
    checks:
      - failsOn: Denied
      - failsOn: InvalidRequest
      - failsOn: Ready=False
        reasons: [Failed, Denied]
      - is: Ready
    waives:
      generation: Its spec cannot change.

  - kinds: Order,Challenge.acme.cert-manager.io
    evidence:
      level: controller
      repository: cert-manager/cert-manager
      path: pkg/controller/acmeorders/sync.go
      commit: "2d0d7f7f74241a9cbf79f0e2a7bb247238ee09fd"
    checks:
      - ends: status.state
        in: valid
        fails: [invalid, errored, expired]
      # An Order is valid before its certificate has been fetched.
      - when: { has: kind, in: Order }
        then:
          - field: status.certificate
    waives:
      generation: Its spec cannot change.

  - kinds: Bundle.trust.cert-manager.io
    evidence:
      level: controller
      repository: cert-manager/trust-manager
      path: pkg/bundle/bundle.go
      commit: "fc1b53ddc28eb24d5f7d4c6374992785f1977909"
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
      level: controller
      repository: cert-manager/approver-policy
      path: pkg/internal/controllers/certificaterequestpolicies.go
      commit: "81ac7e0cf259c6be3fb20c14c03017880b88ef69"
    checks:
      - is: Ready
