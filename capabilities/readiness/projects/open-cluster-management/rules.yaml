project: Open Cluster Management
rules:
  - kinds: Policy.policy.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/governance-policy-propagator
      path: controllers/common
      commit: "19b1b7ba0073"
    checks:
      - pausedBy: spec.disabled
        in: true
      - named: placed
      - field: status.compliant
        in: Compliant
      - eachIfAny: status.status
        checks:
          - field: status.compliant
            in: Compliant
    waives:
      generation: Its status records no generation.

  - kinds: ConfigurationPolicy,CertificatePolicy.policy.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/config-policy-controller
      path: api/v1/configurationpolicy_types.go
    stamps:
      - observedAt: status.lastEvaluatedGeneration
    checks:
      - field: status.compliant
        in: Compliant

  - kinds: OperatorPolicy.policy.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/config-policy-controller
      path: api/v1beta1/operatorpolicy_types.go
    checks:
      - field: status.compliant
        in: Compliant
      - is: Compliant

  - kinds: PolicySet.policy.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/governance-policy-propagator
      path: controllers/policyset/policyset_controller.go
      commit: "19b1b7ba0073"
    checks:
      - field: status.compliant
        in: Compliant
      # Compliant leaves out the policies that do not exist.
      - cel: '!has(status.statusMessage) || !status.statusMessage.contains("Deleted policies")'
        message: a policy of the set does not exist
    waives:
      generation: Its status records no generation.

  - kinds: PlacementBinding,PolicyAutomation.policy.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/governance-policy-propagator
      path: api
    checks: []

  - kinds: ManagedCluster.cluster.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/ocm
      path: pkg/registration
      commit: "00f84c32b03b"
    checks:
      - is: [HubAcceptedManagedCluster, ManagedClusterJoined, ManagedClusterConditionAvailable]
    waives:
      generation: Its status records no generation.

  - kinds: ManagedClusterSetBinding.cluster.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/ocm
      path: pkg/registration/hub/managedclustersetbinding
      commit: "00f84c32b03b"
    checks:
      - is: Bound
    waives:
      generation: Its status records no generation.

  - kinds: Placement.cluster.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/ocm
      path: pkg/placement/controllers/scheduling/scheduling_controller.go
      commit: "00f84c32b03b"
    checks:
      - isNot: PlacementMisconfigured
      - is: PlacementSatisfied
    waives:
      generation: Its status records no generation.

  - kinds: ManifestWork.work.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/ocm
      path: pkg/work/spoke
      commit: "00f84c32b03b"
    checks:
      - isNot: [Degraded, Progressing]
      - is: [Applied, Available]

  - kinds: ManifestWorkReplicaSet.work.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/ocm
      path: pkg/work/hub/controllers/manifestworkreplicasetcontroller
      commit: "00f84c32b03b"
    checks:
      - is: [PlacementVerified, ManifestworkApplied]
      # A progressive rollout may not have reached every cluster yet.
      - isIfPresent: PlacementRolledOut
    waives:
      generation: Its status records no generation.

  - kinds: ManagedClusterAddOn.addon.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/ocm
      path: pkg/addon/controllers/addonprogressing/controller.go
      commit: "00f84c32b03b"
    checks:
      - isNot: [Degraded, Progressing]
      # Progressing is also False when the rollout has failed or has not begun.
      - reasonIs: Progressing
        reasons: [Completed, InstallSucceed, UpgradeSucceed]
      - is: Available
    waives:
      generation: Its status records no generation.

  - kinds: Klusterlet.operator.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/ocm
      path: pkg/operator/operators/klusterlet/controllers/statuscontroller
      commit: "00f84c32b03b"
    checks:
      - is: [Applied, Available]

  - kinds: ClusterManager.operator.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/ocm
      path: pkg/operator/operators/clustermanager/controllers
      commit: "00f84c32b03b"
    checks:
      - isNot: [Progressing, HubRegistrationDegraded, HubPlacementDegraded]
      - is: Applied
      # Applied says only that the Deployments were written.
      - cel: status.conditions.exists(c, c.type == "HubRegistrationDegraded")
        message: the health of the hub's pods is not reported yet

  # An empty set is a valid one.
  - kinds: ManagedClusterSet.cluster.open-cluster-management.io
    evidence:
      level: controller
      repository: open-cluster-management-io/ocm
      path: pkg/registration/hub/managedclusterset
      commit: "00f84c32b03b"
    checks:
      - field: status.conditions
    waives:
      generation: Its status records no generation.

  - kinds: ClusterClaim.cluster.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: cluster
    checks: []

  - kinds: ClusterManagementAddOn,AddOnDeploymentConfig,AddOnTemplate.addon.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: addon
    checks: []
