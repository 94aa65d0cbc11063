project: Kyverno
rules:
  - kinds: Policy,ClusterPolicy.kyverno.io
    evidence:
      level: docs
      repository: kyverno/kyverno
      path: api/kyverno/v1/policy_status.go
    checks:
      - when: { publishes: Ready }
        then:
          - is: Ready
        else:
          - field: status.ready
            in: true

  - kinds: GlobalContextEntry.kyverno.io
    evidence:
      level: docs
      repository: kyverno/kyverno
      path: api/kyverno/v2alpha1/global_context_entry_status.go
    checks:
      - when: { publishes: Ready }
        then:
          - is: Ready
        else:
          - field: status.lastRefreshTime

  # Policies that run on a schedule have no status before their first run.
  - kinds: CleanupPolicy,ClusterCleanupPolicy.kyverno.io
    evidence:
      level: docs
      repository: kyverno/kyverno
      path: config/crds
    checks:
      - isIfPresent: Ready
    waives:
      status: Its status is optional.

  - kinds: DeletingPolicy,NamespacedDeletingPolicy.policies.kyverno.io
    evidence:
      level: docs
      repository: kyverno/kyverno
      path: config/crds
    checks:
      - fieldNot: status.conditionStatus.ready
        in: false
    waives:
      status: Its status is optional.

  - kinds: "*.policies.kyverno.io"
    evidence:
      level: docs
      repository: kyverno/kyverno
      path: pkg/controllers/policystatus/controller.go
    checks:
      - within: conditionStatus
        checks:
          - isIfPresent: [WebhookConfigured, RBACPermissionsGranted]
      - field: status.conditionStatus.ready
        in: true

  - kinds: PolicyException.kyverno.io
    evidence:
      level: docs
      repository: kyverno/kyverno
      path: config/crds
    checks: []

  - kinds: PolicyException,CELPolicyException.policies.kyverno.io
    evidence:
      level: docs
      repository: kyverno/kyverno
      path: config/crds
    checks: []
