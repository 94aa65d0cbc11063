project: OpenTelemetry
rules:
  - kinds: OpenTelemetryCollector.opentelemetry.io
    evidence:
      level: docs
      repository: open-telemetry/opentelemetry-operator
      path: internal/status/collector/collector.go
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

  - kinds: TargetAllocator,OpAMPBridge.opentelemetry.io
    evidence:
      level: docs
      repository: open-telemetry/opentelemetry-operator
      path: internal/status
    checks:
      - pausedBy: spec.managementState
        in: unmanaged
      - isIfPresent: Ready
      - field: status.version

  # Only recent releases give it a status.
  - kinds: Instrumentation.opentelemetry.io
    evidence:
      level: docs
      repository: open-telemetry/opentelemetry-operator
      path: apis/v1alpha1/instrumentation_types.go
    checks:
      - isIfPresent: Ready
    waives:
      status: Its status is optional.
