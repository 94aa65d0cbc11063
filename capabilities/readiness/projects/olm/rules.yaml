project: Operator Lifecycle Manager
rules:
  - kinds: Subscription.operators.coreos.com
    evidence:
      level: controller
      repository: operator-framework/operator-lifecycle-manager
      path: pkg/controller/operators/catalog/operator.go
      commit: "992bb097749e"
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
      generation: Its status records no generation.

  - kinds: ClusterServiceVersion.operators.coreos.com
    evidence:
      level: controller
      repository: operator-framework/operator-lifecycle-manager
      path: pkg/controller/operators/olm/operator.go
      commit: "992bb097749e"
    checks:
      # OLM retries a Failed ClusterServiceVersion, but never a Failed InstallPlan.
      - field: status.phase
        in: Succeeded
    waives:
      status.conditions: It is a log of past phases, such as Pending.
      generation: Its status records no generation.

  - kinds: InstallPlan.operators.coreos.com
    evidence:
      level: controller
      repository: operator-framework/operator-lifecycle-manager
      path: pkg/controller/operators/catalog/operator.go
      commit: "992bb097749e"
    checks:
      - ends: status.phase
        in: Complete
        fails: Failed
    waives:
      generation: Its status records no generation.

  - kinds: CatalogSource.operators.coreos.com
    evidence:
      level: controller
      repository: operator-framework/operator-lifecycle-manager
      path: pkg/controller/operators/catalog/operator.go
      commit: "992bb097749e"
    checks:
      - field: status.connectionState.lastObservedState
        in: READY
      # The old registry stays connected after an error. A bad interval is replaced by the default.
      - fieldIfSet: status.reason
        in: InvalidIntervalError
    waives:
      generation: Its status records no generation.

  - kinds: OperatorGroup.operators.coreos.com
    evidence:
      level: controller
      repository: operator-framework/operator-lifecycle-manager
      path: pkg/controller/operators/olm/operatorgroup.go
      commit: "992bb097749e"
    checks:
      - isNot: [MultipleOperatorGroupsFound, OperatorGroupServiceAccount]
      - when: { has: status.namespaces }
        else:
          - field: status.lastUpdated
      - named: targetsResolved
      - when: { has: spec.serviceAccountName }
        then:
          - same: [status.serviceAccountRef.name, spec.serviceAccountName]
    waives:
      generation: Its status records no generation.

  - kinds: OLMConfig,OperatorCondition.operators.coreos.com
    evidence:
      level: docs
      repository: operator-framework/api
      path: pkg/operators/v1
    checks: []

  - kinds: ClusterExtension.olm.operatorframework.io
    evidence:
      level: controller
      repository: operator-framework/operator-controller
      path: internal/operator-controller/controllers/common_controller.go
      commit: "df2c201d70e8"
    checks:
      # Installed and Serving stay True for the old content while the new content fails.
      - reasonIs: Progressing
        reasons: Succeeded
      - is: Installed
      - heldBy: Available=False

  - kinds: ClusterCatalog.olm.operatorframework.io
    evidence:
      level: controller
      repository: operator-framework/operator-controller
      path: internal/catalogd/controllers/core/clustercatalog_controller.go
      commit: "df2c201d70e8"
    checks:
      - reasonIs: Progressing
        reasons: Succeeded
      - is: Serving
