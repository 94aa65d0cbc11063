project: Kubewarden
rules:
  # A policy stays active while the policy server rolls out an edit to it.
  - kinds: AdmissionPolicy,ClusterAdmissionPolicy,AdmissionPolicyGroup,ClusterAdmissionPolicyGroup.policies.kubewarden.io
    evidence:
      level: docs
      repository: kubewarden/kubewarden-controller
      path: api/policies/v1/policy.go
    checks:
      - isIfPresent: [PolicyServerConfigurationUpToDate, PolicyUniquelyReachable, PolicyActive]
      - field: status.policyStatus
        in: active
      - when: { has: spec.mode }
        then:
          - when: { has: status.mode }
            then:
              - same: [status.mode, spec.mode]

  - kinds: PolicyServer.policies.kubewarden.io
    evidence:
      level: docs
      repository: kubewarden/kubewarden-controller
      path: api/policies/v1/policyserver_types.go
    checks:
      - isIfPresent: [CertSecretReconciled, ConfigMapReconciled, PodDisruptionBudgetReconciled]
      - is: [DeploymentReconciled, ServiceReconciled]
