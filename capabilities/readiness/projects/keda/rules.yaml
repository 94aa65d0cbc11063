project: KEDA
rules:
  # Ready is True as soon as the spec is accepted. Active is Unknown until the triggers have been
  # polled, and False on a healthy object that has no work.
  - kinds: ScaledObject,ScaledJob.keda.sh
    evidence:
      level: controller
      repository: kedacore/keda
      path: pkg/scaling/executor/scale_scaledobjects.go
      commit: "8b4f083ca8c8c2baf8477e322bd4d16ac4dfa09a"
    checks:
      - pausedByAnnotation: autoscaling.keda.sh/paused
        value: "true"
      - pausedByAnnotation: autoscaling.keda.sh/paused-replicas
      - is: Ready
      - heldBy: Active=Unknown
      - isIfPresent: HPAActive
      - heldBy: Fallback
      # With a fallback, a trigger that fails leaves Ready True.
      - when: { has: spec.fallback }
        then:
          - eachValue: status.health
            checks:
              - fieldIfSet: status.status
                in: Happy
      - named: triggersSeen
    waives:
      condition=Fallback: It starts as Unknown, and a ScaledJob never sets it.
      generation: Its controller records no generation.

  # The status only names the objects that use it.
  - kinds: TriggerAuthentication,ClusterTriggerAuthentication.keda.sh
    evidence:
      level: controller
      repository: kedacore/keda
      path: controllers/keda/scaledobject_controller.go
      commit: "8b4f083ca8c8c2baf8477e322bd4d16ac4dfa09a"
    checks: []

  - kinds: CloudEventSource,ClusterCloudEventSource.eventing.keda.sh
    evidence:
      level: controller
      repository: kedacore/keda
      path: pkg/eventemitter/eventemitter.go
      commit: "8b4f083ca8c8c2baf8477e322bd4d16ac4dfa09a"
    checks:
      - is: Active
    waives:
      generation: Its controller records no generation.

  - kinds: HTTPScaledObject.http.keda.sh
    evidence:
      level: controller
      repository: kedacore/http-add-on
      path: operator/controllers/http/httpscaledobject_controller.go
      commit: "59b2f6a115ad735a108d830f4d525f8462497c7d"
    checks:
      - named: lastIsReady
    waives:
      condition=Ready: Earlier outcomes stay in the list, and only the last one counts.
