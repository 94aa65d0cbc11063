project: Open Cluster Management
rules:
  - kinds: Policy.policy.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/governance-policy-propagator
      path: api/v1/policy_types.go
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
      level: docs
      repository: open-cluster-management-io/governance-policy-propagator
      path: api/v1beta1/policyset_types.go
    checks:
      - field: status.compliant
        in: Compliant

  - kinds: PlacementBinding,PolicyAutomation.policy.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/governance-policy-propagator
      path: api
    checks: []

  - kinds: ManagedCluster.cluster.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: cluster
    checks:
      - is: [HubAcceptedManagedCluster, ManagedClusterJoined, ManagedClusterConditionAvailable]

  - kinds: ManagedClusterSetBinding.cluster.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: cluster
    checks:
      - is: Bound

  - kinds: Placement.cluster.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: cluster
    checks:
      - isNot: PlacementMisconfigured
      - is: PlacementSatisfied

  - kinds: ManifestWork.work.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: work
    checks:
      - isNot: [Degraded, Progressing]
      - is: [Applied, Available]

  - kinds: ManifestWorkReplicaSet.work.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: work
    checks:
      - is: [PlacementVerified, ManifestworkApplied]

  - kinds: ManagedClusterAddOn.addon.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: addon
    checks:
      - isNot: [Degraded, Progressing]
      - is: Available

  - kinds: Klusterlet.operator.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: operator
    checks:
      - named: nothingDegraded
      - is: [Applied, Available]

  - kinds: ClusterManager.operator.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: operator
    checks:
      - named: nothingDegraded
      - isNot: Progressing
      - is: Applied

  # An empty set is a valid one.
  - kinds: ManagedClusterSet.cluster.open-cluster-management.io
    evidence:
      level: docs
      repository: open-cluster-management-io/api
      path: cluster
    checks:
      - field: status.conditions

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
