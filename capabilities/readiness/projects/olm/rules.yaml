project: Operator Lifecycle Manager
rules:
  - kinds: Subscription.operators.coreos.com
    evidence:
      level: docs
      repository: operator-framework/api
      path: pkg/operators/v1alpha1/subscription_types.go
    checks:
      - isNot:
          [
            ResolutionFailed,
            InstallPlanFailed,
            InstallPlanMissing,
            CatalogSourcesUnhealthy,
            BundleUnpackFailed,
          ]
      - when: { named: pinned }
        else:
          - isNot: [InstallPlanPending, BundleUnpacking]
          - field: status.state
            in: AtLatestKnown
          - when: { has: status.currentCSV }
            then:
              - same: [status.installedCSV, status.currentCSV]
      - field: status.installedCSV
      - named: followsCsv
    waives:
      condition=InstallPlanPending: It stays True on a Subscription that is pinned to its startingCSV.
      status.state: It stays UpgradePending on such a Subscription.

  - kinds: ClusterServiceVersion.operators.coreos.com
    evidence:
      level: docs
      repository: operator-framework/api
      path: pkg/operators/v1alpha1
    checks:
      # OLM retries a Failed ClusterServiceVersion, but never a Failed InstallPlan.
      - field: status.phase
        in: Succeeded

  - kinds: InstallPlan.operators.coreos.com
    evidence:
      level: docs
      repository: operator-framework/api
      path: pkg/operators/v1alpha1
    checks:
      - ends: status.phase
        in: Complete
        fails: Failed

  - kinds: CatalogSource.operators.coreos.com
    evidence:
      level: docs
      repository: operator-framework/api
      path: pkg/operators/v1alpha1
    checks:
      - field: status.connectionState.lastObservedState
        in: READY

  - kinds: OperatorGroup.operators.coreos.com
    evidence:
      level: docs
      repository: operator-framework/api
      path: pkg/operators/v1/operatorgroup_types.go
    checks:
      - isNot: [MultipleOperatorGroupsFound, OperatorGroupServiceAccount]
      - when: { has: status.namespaces }
        else:
          - field: status.lastUpdated
      - named: targetsResolved
      - when: { has: spec.serviceAccountName }
        then:
          - same: [status.serviceAccountRef.name, spec.serviceAccountName]

  - kinds: OLMConfig,OperatorCondition.operators.coreos.com
    evidence:
      level: docs
      repository: operator-framework/api
      path: pkg/operators/v1
    checks: []

  - kinds: ClusterExtension.olm.operatorframework.io
    evidence:
      level: docs
      repository: operator-framework/operator-controller
      path: api/v1/common_types.go
    checks:
      # Installed and Serving stay True for the old content while the new content fails.
      - reasonIs: Progressing
        reasons: Succeeded
      - is: Installed
      - heldBy: Available=False

  - kinds: ClusterCatalog.olm.operatorframework.io
    evidence:
      level: docs
      repository: operator-framework/operator-controller
      path: api/v1/common_types.go
    checks:
      - reasonIs: Progressing
        reasons: Succeeded
      - is: Serving
