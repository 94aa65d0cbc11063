project: OpenTelemetry
rules:
  - kinds: OpenTelemetryCollector.opentelemetry.io
    evidence:
      level: controller
      repository: open-telemetry/opentelemetry-operator
      path: internal/status/collector/collector.go
      commit: "be8944414a876f17fcdeb5a59b86b8866fb5c88e"
    checks:
      - pausedBy: spec.managementState
        in: unmanaged
      - isIfPresent: Ready
      # A sidecar has no pods of its own, and older releases do not count those of a DaemonSet.
      - when:
          anyOf:
            - has: spec.mode
              in: sidecar
            - allOf:
                - has: spec.mode
                  in: daemonset
                - not: { has: status.scale.statusReplicas }
        then:
          - field: status.version
        else:
          - named: podsReady
      - when: { has: spec.image }
        then:
          - when: { has: status.image }
            then:
              - same: [status.image, spec.image]
    waives:
      generation: Older releases record no generation.

  # The version says that the workload was written. Nothing reports on its pods.
  - kinds: TargetAllocator,OpAMPBridge.opentelemetry.io
    evidence:
      level: controller
      repository: open-telemetry/opentelemetry-operator
      path: internal/status
      commit: "be8944414a876f17fcdeb5a59b86b8866fb5c88e"
    checks:
      - pausedBy: spec.managementState
        in: unmanaged
      - isIfPresent: Ready
      - field: status.version
    waives:
      generation: Its controller records no generation.

  # Its status only lists images that the operator will not upgrade.
  - kinds: Instrumentation.opentelemetry.io
    evidence:
      level: controller
      repository: open-telemetry/opentelemetry-operator
      path: internal/instrumentation/upgrade/upgrade.go
      commit: "be8944414a876f17fcdeb5a59b86b8866fb5c88e"
    checks: []
