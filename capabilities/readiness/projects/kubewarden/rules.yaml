project: Kubewarden
rules:
  # A policy stays active while the policy server rolls out an edit to it.
  - kinds: AdmissionPolicy,ClusterAdmissionPolicy,AdmissionPolicyGroup,ClusterAdmissionPolicyGroup.policies.kubewarden.io
    evidence:
      level: controller
      repository: kubewarden/kubewarden-controller
      path: internal/controller/policy_subreconciler.go
      commit: "3460bb719b38"
    checks:
      - isIfPresent: [PolicyServerConfigurationUpToDate, PolicyUniquelyReachable, PolicyActive]
      - field: status.policyStatus
        in: active
      - when: { has: spec.mode }
        then:
          - when: { has: status.mode }
            then:
              - same: [status.mode, spec.mode]
    waives:
      generation: Its status records no generation.

  # Its conditions say that the Deployment was written, not that its pods run.
  - kinds: PolicyServer.policies.kubewarden.io
    evidence:
      level: controller
      repository: kubewarden/kubewarden-controller
      path: internal/controller/policyserver_controller.go
      commit: "3460bb719b38"
    checks:
      - isIfPresent: [CertSecretReconciled, ConfigMapReconciled, PodDisruptionBudgetReconciled]
      - is: [DeploymentReconciled, ServiceReconciled]
    waives:
      generation: Its status records no generation.
