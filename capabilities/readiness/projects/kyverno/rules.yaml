project: Kyverno
rules:
  - kinds: Policy,ClusterPolicy.kyverno.io
    evidence:
      level: controller
      repository: kyverno/kyverno
      path: pkg/controllers/webhook/controller.go
      commit: "111e07bbecc66abfde36ab99969af22d7a961003"
    checks:
      - when: { publishes: Ready }
        then:
          - is: Ready
        else:
          - field: status.ready
            in: true
    waives:
      generation: Its controller records no generation.

  # Recent releases write no condition, and only the time of an API call that worked.
  - kinds: GlobalContextEntry.kyverno.io
    evidence:
      level: controller
      repository: kyverno/kyverno
      path: pkg/globalcontext/externalapi/entry.go
      commit: "111e07bbecc66abfde36ab99969af22d7a961003"
    checks:
      - when: { publishes: Ready }
        then:
          - is: Ready
        else:
          - when: { has: spec.kubernetesResource }
            else:
              - field: status.lastRefreshTime
    waives:
      status: Recent releases write none for an entry that watches a resource.
      generation: Its controller records no generation.

  - kinds: CleanupPolicy,ClusterCleanupPolicy.kyverno.io
    evidence:
      level: controller
      repository: kyverno/kyverno
      path: pkg/controllers/cleanup/controller.go
      commit: "111e07bbecc66abfde36ab99969af22d7a961003"
    checks:
      - isIfPresent: Ready
    waives:
      status: It has none until its first scheduled run.
      generation: Its controller records no generation.

  - kinds: DeletingPolicy,NamespacedDeletingPolicy.policies.kyverno.io
    evidence:
      level: controller
      repository: kyverno/kyverno
      path: pkg/controllers/deleting/controller.go
      commit: "111e07bbecc66abfde36ab99969af22d7a961003"
    checks:
      - fieldNot: status.conditionStatus.ready
        in: false
    waives:
      status: It has none until its first scheduled run.
      generation: Its controller records no generation.

  - kinds: "*.policies.kyverno.io"
    evidence:
      level: controller
      repository: kyverno/kyverno
      path: pkg/controllers/policystatus/controller.go
      commit: "111e07bbecc66abfde36ab99969af22d7a961003"
    checks:
      - within: conditionStatus
        checks:
          - isIfPresent: [WebhookConfigured, RBACPermissionsGranted]
      - field: status.conditionStatus.ready
        in: true
    waives:
      generation: Its controller records no generation.

  - kinds: PolicyException.kyverno.io
    evidence:
      level: controller
      repository: kyverno/kyverno
      path: config/crds/kyverno/kyverno.io_policyexceptions.yaml
      commit: "111e07bbecc66abfde36ab99969af22d7a961003"
    checks: []

  - kinds: PolicyException,CELPolicyException.policies.kyverno.io
    evidence:
      level: controller
      repository: kyverno/kyverno
      path: config/crds/policies.kyverno.io/policies.kyverno.io_policyexceptions.yaml
      commit: "111e07bbecc66abfde36ab99969af22d7a961003"
    checks: []
